import { vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { SIDES, type SomeBones } from './bones.js';
import type { Clues } from './clues.js';
import type { Role } from './labels.js';
import { ARM, findLimbPairs, LEG, type Limb, type LimbPair } from './limbs.js';
import type { Stance } from './skeleton.js';

/** The least cosine between a standing body's trunk and each of its legs. A quadruped's is near 0. */
export const UPRIGHT = 0.6;

interface Body {
  readonly legs: LimbPair;
  /** In the order of the legs. */
  readonly arms: LimbPair;
  readonly up: Vec3;
  readonly across: Vec3;
  readonly shoulders: Vec3;
  readonly cost: number;
}

/**
 * The hips, head and limbs of the likeliest body that stands in `stance`, or `null`: two legs, and above them two arms
 * with a head between. Which side is the left is not yet known.
 */
export function findBody(clues: Clues, stance: Stance): SomeBones | null {
  const legPairs = findLimbPairs(LEG, clues, stance);
  const armPairs = findLimbPairs(ARM, clues, stance);
  const bodies = legPairs.flatMap((legs) => armPairs.flatMap((arms) => joinLimbs(legs, arms, clues, stance) ?? []));
  for (const body of bodies.sort((a, b) => a.cost - b.cost)) {
    const fork = clues.tree.fork([body.legs.fork, body.arms.fork]);
    const head = findHead(body, fork, clues, stance);
    if (head === undefined || legPairs.some((others) => isOtherLegs(others, body, clues, stance))) continue;

    const bones: SomeBones = { hips: findHips(fork, body, clues, stance), head };
    for (const [index, side] of SIDES.entries()) {
      const [leg, arm] = [body.legs.limbs[index], body.arms.limbs[index]];
      bones[`${side}UpperLeg`] = leg.upper;
      bones[`${side}LowerLeg`] = leg.lower;
      bones[`${side}Foot`] = leg.end;
      bones[`${side}UpperArm`] = arm.upper;
      bones[`${side}LowerArm`] = arm.lower;
      if (arm.end !== undefined && clues.labels[arm.end].role !== 'Tip') bones[`${side}Hand`] = arm.end;
    }
    return bones;
  }
  return null;
}

function middleOf({ limbs: [a, b] }: LimbPair, { points }: Stance): Vec3 {
  return vec3.lerp(points[a.upper], points[b.upper], 0.5);
}

function joinLimbs(legs: LimbPair, arms: LimbPair, { tree, labels }: Clues, stance: Stance): Body | null {
  const { points } = stance;
  const overlap = (a: Limb, b: Limb): boolean => tree.holds(a.path[0], b.upper) || tree.holds(b.path[0], a.upper);
  if (legs.limbs.some((leg) => arms.limbs.some((arm) => overlap(leg, arm)))) return null;
  if (tree.fork([legs.fork, arms.fork]) < 0) return null;
  if (arms.limbs.some(({ upper }) => labels[upper].role === 'Extra')) return null;

  // The lower half of a horse's hind leg is no leg, though its trunk would then seem to rise from it.
  const isPartial = ({ path, upper, length }: Limb): boolean =>
    labels[upper].role === null && vec3.distance(points[path[0]], points[upper]) > 0.6 * length;
  if (legs.limbs.some(isPartial)) return null;

  const shoulders = middleOf(arms, stance);
  const trunk = vec3.subtract(shoulders, middleOf(legs, stance));
  const [up, height] = [vec3.normalize(trunk), vec3.length(trunk)];
  if (legs.length < 0.3 * height || height < 0.15 * legs.length || arms.length < 0.25 * legs.length) return null;
  const rise = (from: number, to: number): number =>
    vec3.dot(up, vec3.normalize(vec3.subtract(points[to], points[from])));
  const upright = Math.min(...legs.limbs.map(({ upper, end }) => rise(end as number, upper)));
  if (legs.limbs.some((leg) => rise(tipOf(leg), leg.upper) < UPRIGHT)) return null;
  const lineOf = ({ limbs: [a, b] }: LimbPair): Vec3 => vec3.normalize(vec3.subtract(points[a.upper], points[b.upper]));
  const across = lineOf(legs);
  const parallel = vec3.dot(across, lineOf(arms));
  if (upright < UPRIGHT || Math.abs(parallel) < 0.5 || Math.abs(vec3.dot(across, up)) > 0.5) return null;

  // Beside legs, a skirt is short and stands off the trunk's line; beside arms, wings are long.
  const build = 3 * Math.abs(arms.length / height - 1.1) - 4 * Math.min(legs.length / height, 2.5);
  const cost = legs.cost + arms.cost + build + 10 * (2 - upright - Math.abs(parallel));
  const limbs = parallel > 0 ? arms.limbs : ([arms.limbs[1], arms.limbs[0]] as const);
  return { legs, arms: { ...arms, limbs }, up, across, shoulders, cost };
}

/** Whether a second pair of legs reaches the ground, well away from the body's. Then its "arms" are ears or antlers. */
function isOtherLegs(others: LimbPair, { legs, arms }: Body, { tree }: Clues, { points }: Stance): boolean {
  const [a, b] = others.limbs;
  // Those of another character in the same file do not hang from this one's spine.
  const isOwn = others.fork !== legs.fork && (tree.holds(others.fork, legs.fork) || tree.holds(legs.fork, others.fork));
  if (!isOwn || vec3.distance(points[a.upper], points[b.upper]) > others.length) return false;
  if (arms.limbs.some(({ path }) => path.includes(a.upper))) return false;

  const [feet, otherFeet] = [legs, others].map(({ limbs }) =>
    vec3.lerp(points[tipOf(limbs[0])], points[tipOf(limbs[1])], 0.5),
  );
  const [drop, otherDrop] = [vec3.subtract(feet, points[legs.fork]), vec3.subtract(otherFeet, points[others.fork])];
  const [down, apart] = [vec3.normalize(vec3.add(drop, otherDrop)), vec3.subtract(otherFeet, feet)];
  const height = vec3.dot(drop, down);
  const isLevel = Math.abs(vec3.dot(apart, down)) < 0.35 * height && vec3.dot(otherDrop, down) > 0.6 * height;
  return isLevel && vec3.dot(vec3.normalize(drop), down) > 0.9 && vec3.length(apart) > 0.5 * height;
}

const tipOf = ({ path }: Limb): number => path[path.length - 1];

/** The fork of the legs and the spine, unless that is itself part of the spine, as in 3ds Max's Biped. */
function findHips(fork: number, { legs }: Body, { tree, labels }: Clues, { points }: Stance): number {
  const parent = tree.parents[fork];
  if (parent < 0 || labels[fork].role === 'Hips' || labels[parent].role !== 'Hips') return fork;
  return vec3.distance(points[parent], points[fork]) < 0.4 * legs.length ? parent : fork;
}

function findHead(body: Body, fork: number, clues: Clues, { points }: Stance): number | undefined {
  const { tree, labels, flesh, matters, keyed, isProp } = clues;
  const { legs, arms, up, across, shoulders } = body;
  const limbs = [...legs.limbs, ...arms.limbs];
  const height = (node: number): number => vec3.dot(vec3.subtract(points[node], shoulders), up);
  const aside = (node: number): number => Math.abs(vec3.dot(vec3.subtract(points[node], shoulders), across));
  const candidates = tree.below(fork).filter((node) => {
    const isTrunk = tree.holds(node, arms.fork) && labels[node].role !== 'Head';
    if (isTrunk || isProp[node] || limbs.some(({ path }) => tree.holds(path[0], node))) return false;
    return height(node) > -0.1 * legs.length && aside(node) < 0.3 * arms.length;
  });
  const is = (node: number, role: Role): boolean => labels[node].role === role;
  const heads = candidates.filter((node) => is(node, 'Head'));
  const named = heads.find((node) => labels[node].isGiven) ?? heads.find((node) => matters[node]) ?? heads[0];
  if (named !== undefined) return named;

  const merit = (node: number): number => {
    return (
      height(node) - 2 * aside(node) + arms.length * (Number(matters[node]) + 2 * Number(tree.holds(arms.fork, node)))
    );
  };
  const top = candidates
    .filter((node) => !is(node, 'Extra') && !is(node, 'Tip'))
    .sort((a, b) => merit(b) - merit(a))[0];
  if (top === undefined) return undefined;
  const path = tree.path(tree.fork([top, arms.fork]), top);
  // Eyes, a jaw and hair fork from the head.
  const branches = (node: number): number => {
    return tree.children[node].filter((child) => !isProp[child] && vec3.distance(points[child], points[node]) > 0)
      .length;
  };
  const face = path.find((node) => branches(node) > 1 && !is(node, 'Neck'));
  if (face !== undefined || path.length === 1) return face ?? top;

  // The last node may only mark the crown.
  const before = path[path.length - 2];
  if (is(before, 'Neck') || tree.children[top].some((child) => !isProp[child] && height(child) >= height(top)))
    return top;
  const neck = path.length > 2 ? vec3.distance(points[path[0]], points[before]) : 0;
  const isFar = neck > 0 && vec3.distance(points[before], points[top]) > 1.25 * neck;
  const isIdle = !flesh[top] && keyed.has(before) && !keyed.has(top);
  return isFar || isIdle ? before : top;
}
