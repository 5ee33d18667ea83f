import { vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';

// Lengths here are shares of a leg's.
/** A foot that trembles by less has not moved. */
const TREMBLE = 0.02;
/** How far a foot goes while the correction for its last step fades. */
const FADE = 0.12;
/** The heights between which a foot comes to count as off the ground. */
const GROUNDED = 0.1;
const AIRBORNE = 0.35;
/** The speed, a second, from which an ankle that outruns its toes is pivoting on them. */
const PIVOTING = 0.12;
const ROUNDS = 8;
const MOST_MEAN_STRAIN = 0.7;

/** One foot through a clip, three numbers a key, in the target's unit, with 0 for the height of an ankle at rest. */
export interface FootPath {
  /** Where the source's ankle is. */
  readonly wanted: Float64Array;
  /** Where the target's comes, with its legs turned as the source's are. */
  readonly reached: Float64Array;
  /** From the ankle to the toes, in the source and in the target. Zeros unless both have toes. */
  readonly toes: readonly [Float64Array, Float64Array];
}

/** How far the body must rise at each key, for its lower foot to be as high as the source's. */
export function findLifts([left, right]: readonly FootPath[], leg: number): Float64Array {
  // The lower of two heights, rounded where they cross, so that the body does not jolt.
  const lower = (a: number, b: number): number => (a + b - Math.hypot(a - b, GROUNDED * leg)) / 2;
  return new Float64Array(left.wanted.length / 3).map((_, key) => {
    const at = key * 3 + 1;
    return lower(left.wanted[at], right.wanted[at]) - lower(left.reached[at], right.reached[at]);
  });
}

/**
 * Fills `goals` with where each ankle must go. Legs of other proportions put a foot a little off the source's, by an
 * amount that changes as they move: it slides. So that amount is smoothed, not over time but over the way that the
 * source's foot goes. While that foot is still the amount cannot change, and in mid-stride it is left as it is. No
 * threshold decides on a contact, so nothing jumps. Keys at which `strainAt` is above 1 get more say, and it is tried again.
 * Gives whether the goals are those that were last tried, with no key strained.
 */
export function planFootsteps(
  paths: readonly FootPath[],
  lifts: Float64Array,
  times: Float32Array,
  leg: number,
  goals: readonly Float64Array[],
  strainAt: (key: number) => number,
): boolean {
  const feet = paths.map((path) => {
    const { wanted, reached } = path;
    const { track, fades } = followFoot(path, times, leg);
    const offsets = reached.map((value, at) => value - track[at]);
    for (let key = 0, at = 1; key < times.length; key++, at += 3) {
      const airborne = ramp(wanted[at] / leg, GROUNDED, AIRBORNE);
      offsets[at] = (offsets[at] + lifts[key]) * airborne;
    }
    return { track, fades, offsets };
  });

  const last = times.length - 1;
  const weights = new Float64Array(times.length).map(
    (_, key) => times[Math.min(key + 1, last)] - times[Math.max(key - 1, 0)] || 1,
  );
  const plan = (by: Float64Array): void => {
    for (const [side, { track, fades, offsets }] of feet.entries()) {
      smooth(offsets, by, fades, goals[side]);
      for (let at = 0; at < track.length; at++) goals[side][at] += track[at];
    }
  };
  const says = weights.slice();
  for (let round = 0; round < ROUNDS; round++) {
    plan(says);
    let [worst, total] = [0, 0];
    for (let key = 0; key <= last; key++) {
      const strain = strainAt(key);
      if (strain > 0.9) says[key] *= Math.min(4, (strain / 0.9) ** 4);
      worst = Math.max(worst, strain);
      total += strain;
    }
    if (round > 0 && total > MOST_MEAN_STRAIN * times.length) break;
    if (worst <= 1) return true;
  }
  // No footing suits every key, so the one that suits most is taken.
  plan(weights);
  return false;
}

const ramp = (value: number, from: number, to: number): number =>
  Math.max(0, Math.min(1, (value - from) / (to - from)));

/**
 * The track of the source's ankle, as it would be with the target's foot: a longer one lifts its heel higher. And for
 * each key, how much of the key before still counts.
 */
function followFoot({ wanted, toes: [given, own] }: FootPath, times: Float32Array, leg: number) {
  const track = wanted.slice();
  const fades = new Float64Array(times.length);
  const [slack, lead, ankleStep, toeStep, step]: Vec3[] = Array.from({ length: 5 }, () => [0, 0, 0]);
  for (let key = 1; key < times.length; key++) {
    const at = key * 3;
    for (let axis = 0; axis < 3; axis++) {
      ankleStep[axis] = wanted[at + axis] - wanted[at - 3 + axis];
      toeStep[axis] = ankleStep[axis] + given[at + axis] - given[at - 3 + axis];
    }
    const ankleWay = vec3.length(ankleStep);
    const speed = ankleWay / leg / (times[key] - times[key - 1]);
    const raised = ramp(wanted[at + 1] / leg, TREMBLE / 4, TREMBLE);
    const pivot =
      ankleWay > 0 ? raised * ramp(speed, PIVOTING / 2, PIVOTING) * ramp(vec3.length(toeStep) / ankleWay, 0.9, 0.5) : 0;

    vec3.add(slack, vec3.lerp(ankleStep, toeStep, pivot, step), slack);
    const gone = Math.max(0, vec3.length(slack) - TREMBLE * leg);
    if (gone > 0) vec3.multiplyScalar(slack, (TREMBLE * leg) / vec3.length(slack), slack);
    fades[key] = Math.exp(-gone / (FADE * leg));

    for (let axis = 0; axis < 3; axis++) {
      const longer = own[at + axis] - own[at - 3 + axis] - (given[at + axis] - given[at - 3 + axis]);
      lead[axis] = lead[axis] * fades[key] - pivot * longer;
      track[at + axis] += lead[axis];
    }
  }
  return { track, fades };
}

/** The mean of the values about each key, by their weights and by what is left of them, before and after. */
function smooth(values: Float64Array, weights: Float64Array, fades: Float64Array, out: Float64Array): void {
  const last = weights.length - 1;
  const totals = new Float64Array(weights.length);
  out.fill(0);
  for (const step of [1, -1]) {
    const sum = [0, 0, 0];
    let total = 0;
    for (let key = step > 0 ? 0 : last; key >= 0 && key <= last; key += step) {
      const fade = fades[step > 0 ? key : key + 1] ?? 0;
      const weight = weights[key];
      total = total * fade + weight;
      totals[key] += total - weight / 2;
      for (let axis = 0; axis < 3; axis++) {
        const share = weight * values[key * 3 + axis];
        sum[axis] = sum[axis] * fade + share;
        out[key * 3 + axis] += sum[axis] - share / 2;
      }
    }
  }
  for (let at = 0; at < out.length; at++) out[at] /= totals[Math.floor(at / 3)];
}
