import { vec3 } from '../../math/index.js';
import type { Clues } from './clues.js';
import type { Role } from './labels.js';
import type { Stance } from './skeleton.js';

/** A branch of the tree, read as an arm or a leg. */
export interface Limb {
  /** From the first node after the branch's fork to a leaf. */
  readonly path: readonly number[];
  readonly upper: number;
  readonly lower: number;
  /** The hand or the foot. An arm may have none. */
  readonly end: number | undefined;
  readonly upperLength: number;
  readonly length: number;
  /** The way from the fork to `upper`. */
  readonly stem: number;
  /** How badly it fits. A name that fits takes off about as much as a shape that does not adds. */
  readonly cost: number;
}

/** Two limbs of one fork that could be each other's mirror image, in either order. */
export interface LimbPair {
  readonly fork: number;
  readonly limbs: readonly [Limb, Limb];
  readonly length: number;
  readonly cost: number;
}

type NameCosts = Partial<Record<Role, number>>;

export interface LimbKind {
  /** What each name costs as the upper bone, the lower one and the end. Any other name costs `WRONG_NAME`. */
  readonly names: readonly [NameCosts, NameCosts, NameCosts];
  /** The usual way from the fork to the upper bone, as a share of the limb's length. */
  readonly stem: number;
  readonly isArm: boolean;
}

export const ARM: LimbKind = {
  names: [
    { UpperArm: -1.5, Arm: -1, Shoulder: 0 },
    { LowerArm: -1.5, Arm: -0.3 },
    { Hand: -1.5, Arm: 0, Palm: 0, Tip: 0.3 },
  ],
  stem: 0.4,
  isArm: true,
};
export const LEG: LimbKind = {
  names: [
    { UpperLeg: -1.5, Leg: -0.5, Hip: 0 },
    { LowerLeg: -1.5, Leg: -0.5 },
    { Foot: -1.5, Leg: 0, Tip: 0.3 },
  ],
  stem: 0.15,
  isArm: false,
};

const WRONG_NAME = 1.5;
/** What it costs to bend a limb at a node that moves no vertex, has no keys, and only holds the next. */
const IDLE = 2;
const GIVEN = -50;
const NO_HAND = 1.5;
/** How many nodes of a branch are tried, and how many pairs are kept. */
const LONGEST_PATH = 24;
const MOST_PAIRS = 32;

const square = (x: number): number => x * x;

/** From 0 for two equal lengths toward 1. */
export const mismatch = (a: number, b: number): number => (a === b ? 0 : Math.abs(a - b) / (a + b));

/** The likeliest pairs of arms, or of legs, the best first. */
export function findLimbPairs(kind: LimbKind, clues: Clues, stance: Stance): LimbPair[] {
  const next = followBranches(kind, clues, stance);
  const pairs: LimbPair[] = [];
  for (const [fork, children] of clues.tree.children.entries()) {
    if (children.length < 2) continue;
    const limbs = children.flatMap((child) => {
      const path = [child];
      while (path.length < LONGEST_PATH && next[path[path.length - 1]] >= 0) path.push(next[path[path.length - 1]]);
      return fitLimb(kind, fork, path, clues, stance) ?? [];
    });
    limbs.sort((a, b) => a.length - b.length);
    for (const [index, a] of limbs.entries()) {
      for (const b of limbs.slice(index + 1, index + 9)) {
        const length = (a.length + b.length) / 2;
        const unlike = mismatch(a.length, b.length) + mismatch(a.upperLength, b.upperLength);
        const lopsided = unlike + Math.abs(a.stem - b.stem) / length;
        if (lopsided < 0.4) pairs.push({ fork, limbs: [a, b], length, cost: a.cost + b.cost + 10 * lopsided });
      }
    }
  }
  // Fingers and locks of hair are many, and short.
  const longest = pairs.reduce((most, { length }) => Math.max(most, length), 0);
  const rank = ({ cost, length }: LimbPair): number => cost - (8 * length) / longest;
  return pairs.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_PAIRS);
}

/** For each node, the child by which a limb would go on, or −1: that with the most bones named for it, then the longest. */
function followBranches({ names, isArm }: LimbKind, clues: Clues, { points }: Stance): Int32Array {
  const { tree, labels, matters, isProp } = clues;
  const next = new Int32Array(points.length).fill(-1);
  const named = new Uint8Array(points.length);
  const reach = new Float64Array(points.length);
  const merits = new Float64Array(points.length).fill(-1);
  for (const node of tree.order.toReversed()) {
    const { role, isGiven } = labels[node];
    const place = names.findIndex((costs) => role !== null && (costs[role] ?? 0) < 0);
    if (place >= 0) named[node] |= isGiven ? 8 : 1 << place;
    if (isArm && hasFingers(clues, node)) named[node] |= 4;
    const parent = tree.parents[node];
    if (parent < 0 || isProp[node]) continue;

    const bits = named[node];
    const isPart = role !== 'Extra' && role !== 'Helper';
    const merit =
      (bits & 1) + ((bits >> 1) & 1) + ((bits >> 2) & 1) + (bits & 8) + (matters[node] ? 1.5 : 0) + (isPart ? 0.25 : 0);
    const length = reach[node] + vec3.distance(points[node], points[parent]);
    if (merit > merits[parent] || (merit === merits[parent] && length > reach[parent])) {
      [next[parent], merits[parent], reach[parent], named[parent]] = [node, merit, length, bits];
    }
  }
  return next;
}

function hasFingers({ tree: { children }, labels }: Clues, node: number): boolean {
  if (labels[node].role !== null || children[node].length < 3) return false;
  return children[node].filter((child) => children[child].length > 0).length >= 3;
}

/** Picks the three joints of a path that make the likeliest limb. Those that it passes over must lie in line. */
function fitLimb(kind: LimbKind, fork: number, path: number[], clues: Clues, { points }: Stance): Limb | null {
  const { tree, labels, flesh, matters, keyed } = clues;
  const ways: number[] = [];
  for (const [at, node] of path.entries())
    ways.push((ways[at - 1] ?? 0) + vec3.distance(points[node], points[path[at - 1] ?? fork]));
  const whole = ways[ways.length - 1];

  const fits = (place: number, role: Role | null): boolean => role !== null && (kind.names[place][role] ?? 0) < -1;
  const isNamed = [0, 1, 2].map((place) => path.some((node) => fits(place, labels[node].role)));
  const isUsed = (node: number): boolean => flesh[node] !== null || keyed.has(node);
  const hasUsed = path.some(isUsed);

  const jointCost = (place: number, at: number): number => {
    const node = path[at];
    const { role, isGiven } = labels[node];
    const name = role === null ? (isNamed[place] ? WRONG_NAME : 0) : (kind.names[place][role] ?? WRONG_NAME);
    // The small terms choose among nodes that stand at one point.
    return (
      (isGiven && name < 0 ? GIVEN : name) +
      (matters[node] ? 0 : 0.5) +
      (hasUsed && !isUsed(node) && tree.children[node].length === 1 ? IDLE : 0) -
      (flesh[node] ? 0.02 : 0) -
      (keyed.has(node) ? 0.01 : 0)
    );
  };
  const boneCost = (from: number, to: number, chord: number): number => {
    let cost = 20 * ((ways[to] - ways[from]) / chord - 1);
    for (let at = from + 1; at < to; at++) {
      const isApart = Math.min(ways[at] - ways[at - 1], ways[to] - ways[at]) > 0.02 * chord;
      if (isApart && labels[path[at]].role !== 'Twist') cost += 0.35;
    }
    return cost;
  };

  let best: Limb | null = null;
  const consider = (
    first: number,
    second: number,
    end: number | undefined,
    a: number,
    b: number,
    own: number,
  ): void => {
    const [length, stem] = [a + b, ways[first]];
    // The way to the branch's first node counts for little: under a short spine, it is most of the trunk.
    const share = (stem - ways[0]) / length + Math.min(ways[0] / length, kind.stem);
    const cost = own + 12 * square(mismatch(a, b)) + 3 * square(share - kind.stem);
    if (best && !(cost < best.cost)) return;
    best = { path, upper: path[first], lower: path[second], end, upperLength: a, length, stem, cost };
  };
  for (let first = 0; first < path.length; first++) {
    for (let second = first + 1; second < path.length; second++) {
      const a = vec3.distance(points[path[first]], points[path[second]]);
      if (!(a > 0.05 * whole)) continue;
      const upperCost = jointCost(0, first) + jointCost(1, second) + boneCost(first, second, a);
      if (kind.isArm && whole - ways[second] < 0.25 * a) consider(first, second, undefined, a, a, upperCost + NO_HAND);
      for (let third = second + 1; third < path.length; third++) {
        const b = vec3.distance(points[path[second]], points[path[third]]);
        if (mismatch(a, b) > 0.6) continue;
        const beyond = Math.min(2, 3 * square(Math.max(0, (whole - ways[third]) / (a + b) - 0.35)));
        const fingers = kind.isArm && hasFingers(clues, path[third]) ? -1 : 0;
        const lowerCost = jointCost(2, third) + boneCost(second, third, b) + beyond + fingers;
        consider(first, second, path[third], a, b, upperCost + lowerCost);
      }
    }
  }
  return best;
}
