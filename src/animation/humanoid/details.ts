import { vec3 } from '../../math/index.js';
import { FINGERS, type Finger, fingerBones, type HumanoidBones, SIDES, type Side, type SomeBones } from './bones.js';
import type { Clues } from './clues.js';
import type { Role } from './labels.js';
import type { Stance } from './skeleton.js';

/** The joints between the hips and the head, lowest first. The arms hang from the last of `spine`. */
export function findTrunk(bones: HumanoidBones, clues: Clues): { spine: number[]; neck: number[] } {
  const { tree, labels, flesh, keyed } = clues;
  const path = tree.path(bones.hips, bones.head).slice(0, -1);
  const chest = path.indexOf(tree.fork([bones.leftUpperArm, bones.rightUpperArm, bones.head]));
  // In 3ds Max's Biped the arms hang from the neck.
  const named = path.findIndex((node) => node === bones.neck || labels[node].role === 'Neck');
  const split = named > 0 && named <= chest ? named : chest + 1;
  const isJoint = (node: number): boolean => labels[node].role !== 'Helper' || flesh[node] !== null || keyed.has(node);
  return { spine: path.slice(0, split).filter(isJoint), neck: path.slice(split).filter(isJoint) };
}

/** The lesser bones of a body whose hips, head and limbs are known. */
export function findDetails(bones: HumanoidBones, clues: Clues, stance: Stance): SomeBones {
  const { tree, labels, matters } = clues;
  const { points } = stance;
  const { spine, neck } = findTrunk(bones, clues);
  const found: SomeBones = {
    spine: spine[0],
    chest: spine.length > 1 ? spine[spine.length >> 1] : undefined,
    upperChest: spine.length > 2 ? spine.at(-1) : undefined,
    neck: neck[0],
  };
  const named = (role: Role, nodes: number[]): number[] => nodes.filter((node) => labels[node].role === role);
  const face = tree.below(bones.head);
  found.jaw = named('Jaw', face)[0];

  for (const side of SIDES) {
    const [upperArm, foot, hand] = [bones[`${side}UpperArm`], bones[`${side}Foot`], bones[`${side}Hand`]];
    const nameSide = labels[upperArm].side ?? side;
    found[`${side}Eye`] = named('Eye', face).find((node) => labels[node].side === nameSide);

    const collar = tree.path(tree.fork([bones.leftUpperArm, bones.rightUpperArm]), upperArm).slice(0, -1);
    const apart = collar.filter((node) => vec3.distance(points[node], points[upperArm]) > 0);
    found[`${side}Shoulder`] = named('Shoulder', apart)[0] ?? apart.findLast((node) => labels[node].role !== 'Helper');

    const beyond = tree
      .below(foot)
      .filter((node) => !clues.isProp[node] && vec3.distance(points[node], points[foot]) > 0);
    const unnamed = beyond.filter(
      (node) => tree.parents[node] === foot && [null, 'Leg', 'Foot'].includes(labels[node].role),
    );
    found[`${side}Toes`] =
      named('Toes', beyond)[0] ??
      unnamed
        .filter((node) => matters[node])
        .sort((a, b) => vec3.distance(points[b], points[foot]) - vec3.distance(points[a], points[foot]))[0];

    if (hand !== undefined) Object.assign(found, findFingers(side, hand, clues, stance));
  }
  return found;
}

function findFingers(side: Side, hand: number, clues: Clues, stance: Stance): SomeBones {
  const { tree, labels } = clues;
  const { points } = stance;
  const below = tree.below(hand);
  let chains = FINGERS.map((finger) => {
    const chain: number[] = [];
    for (const node of below) {
      const last = chain.at(-1);
      if (labels[node].role !== finger) continue;
      if (last === undefined || (tree.holds(last, node) && vec3.distance(points[last], points[node]) > 0))
        chain.push(node);
    }
    return chain;
  });
  if (chains.slice(1).every((chain) => chain.length === 0))
    chains = fingersByShape(hand, chains[0], clues, stance) ?? chains;

  const found: SomeBones = {};
  for (const [index, finger] of FINGERS.entries()) {
    const chain = chains[index] ?? [];
    const names = fingerBones(side, finger);
    for (const [at, node] of chain
      .slice(startsInPalm(finger, hand, chain, stance) ? 1 : 0)
      .slice(0, 3)
      .entries())
      found[names[at]] = node;
  }
  return found;
}

/** Whether a finger's first bone is a metacarpal: it begins near the wrist, and is longer than the way there. */
function startsInPalm(finger: Finger, hand: number, chain: number[], { points }: Stance): boolean {
  if (finger === 'Thumb' || chain.length < 4) return false;
  return vec3.distance(points[chain[0]], points[chain[1]]) > vec3.distance(points[hand], points[chain[0]]);
}

/** The unbranched chains that end a hand, thumb first, or `null` if there are too few to tell which is which. */
function fingersByShape(hand: number, namedThumb: number[], clues: Clues, { points }: Stance): number[][] | null {
  const { tree, labels, isProp } = clues;
  const isBone = (node: number): boolean => {
    const isApart = tree.children[node].length > 0 || vec3.distance(points[node], points[tree.parents[node]]) > 0;
    return isApart && !isProp[node] && !['Tip', 'Helper', 'Extra', 'Twist'].includes(labels[node].role as Role);
  };
  const branches = (node: number): number[] => tree.children[node].filter(isBone);
  const all = tree.below(hand).flatMap((first) => {
    const parent = tree.parents[first];
    if (!isBone(first) || (parent !== hand && branches(parent).length < 2)) return [];
    const chain = [first];
    for (let next = branches(first); next.length > 0; next = branches(next[0])) {
      if (next.length > 1) return [];
      chain.push(next[0]);
    }
    return [chain.filter((node) => labels[node].role !== 'Palm')];
  });
  const longest = all.reduce((most, { length }) => Math.max(most, length), 0);
  const tip = (chain: number[]) => points[chain[chain.length - 1]];
  const reach = (chain: number[]): number => vec3.distance(tip(chain), points[hand]);
  // Fingers of one joint hang from the hand itself, and what a socket holds does not.
  const jointed = all.filter((chain) => chain.length > 1 || (longest === 1 && tree.parents[chain[0]] === hand));
  // What reaches far beyond the others is held, and no finger.
  const usual = jointed.map(reach).sort((a, b) => a - b)[jointed.length >> 1];
  const chains = jointed.filter((chain) => reach(chain) < 2 * usual);
  if (chains.length < 2 || chains.length > 5) return null;

  // The thumb is the one whose tip lies farthest from the others'.
  const apart = (chain: number[]): number => {
    const gaps = chains.map((other) => (other === chain ? Infinity : vec3.distance(tip(chain), tip(other))));
    return Math.min(...gaps) - 0.5 * reach(chain);
  };
  const thumb =
    chains.find((chain) => chain.includes(namedThumb[0])) ?? chains.toSorted((a, b) => apart(b) - apart(a))[0];
  const fromThumb = (chain: number[]): number =>
    vec3.distance(points[chain[Math.min(1, chain.length - 1)]], tip(thumb));
  return [thumb, ...chains.filter((chain) => chain !== thumb).sort((a, b) => fromThumb(a) - fromThumb(b))];
}
