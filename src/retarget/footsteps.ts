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

/** One foot through a clip, three numbers a key, in the target's unit, with 0 for the height of an ankle at rest. */
export interface FootPath {
  /** Where the source's ankle is. */
  readonly wanted: Float64Array;
  /** Where the target's comes, with its legs turned as the source's are. `planFootsteps` makes it where it must go. */
  readonly reached: Float64Array;
}

/**
 * Legs of other proportions put a foot a little off the source's, by an amount that changes as they move: it slides.
 * So that amount is smoothed, not over time but over the way that the source's foot goes. While that foot is still the
 * amount cannot change, and in mid-stride it is left as it is. No threshold decides on a contact, so nothing jumps.
 * Gives how far the body must rise at each key, for its lower foot to be as high as the source's.
 */
export function planFootsteps(paths: readonly FootPath[], times: Float32Array, leg: number): Float64Array {
  const lifts = new Float64Array(times.length);
  for (let key = 0, at = 1; key < times.length; key++, at += 3) {
    const [left, right] = paths;
    const higher = (left.wanted[at] - right.wanted[at]) / (GROUNDED * leg);
    const share = 0.5 + (0.5 * higher) / Math.sqrt(1 + higher * higher);
    lifts[key] = (1 - share) * (left.wanted[at] - left.reached[at]) + share * (right.wanted[at] - right.reached[at]);
  }
  for (const { wanted, reached } of paths) {
    const offsets = reached.map((value, at) => value - wanted[at]);
    for (let key = 0, at = 1; key < times.length; key++, at += 3) {
      const airborne = (wanted[at] / leg - GROUNDED) / (AIRBORNE - GROUNDED);
      offsets[at] = (offsets[at] + lifts[key]) * Math.max(0, Math.min(1, airborne));
    }
    smooth(offsets, times, fadesAlong(wanted, leg), reached);
    for (let at = 0; at < reached.length; at++) reached[at] += wanted[at];
  }
  return lifts;
}

/** For each key, how much of the key before still counts. */
function fadesAlong(path: Float64Array, leg: number): Float64Array {
  const anchor = vec3.load(path, 0);
  const point: Vec3 = [0, 0, 0];
  return new Float64Array(path.length / 3).map((_, key) => {
    const distance = vec3.distance(anchor, vec3.load(path, key * 3, point));
    const gone = Math.max(0, distance - TREMBLE * leg);
    if (gone > 0) vec3.lerp(anchor, point, gone / distance, anchor);
    return Math.exp(-gone / (FADE * leg));
  });
}

/** The mean of the values about each key, weighed by their time and by what is left of them, before and after. */
function smooth(values: Float64Array, times: Float32Array, fades: Float64Array, out: Float64Array): void {
  const last = times.length - 1;
  const totals = new Float64Array(times.length);
  out.fill(0);
  for (const step of [1, -1]) {
    const sum = [0, 0, 0];
    let total = 0;
    for (let key = step > 0 ? 0 : last; key >= 0 && key <= last; key += step) {
      const fade = fades[step > 0 ? key : key + 1] ?? 0;
      const weight = times[Math.min(key + 1, last)] - times[Math.max(key - 1, 0)] || 1;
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
