import { checkLoad, checkStore } from '../../math/support/spans.js';
import * as vec3 from '../../math/vec3/values.js';
import type { Box, BoxLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { WritableArray } from '../../types/tuples.js';
import type { BareBox } from '../support/bare.js';
import { copyPair, pairsAgree } from '../support/pairs.js';

/** The box of no points: `min` at +∞ and `max` at −∞. It meets nothing, and a union with it changes nothing. */
export function empty(out: Box = { min: [0, 0, 0], max: [0, 0, 0] }): Box {
  for (let axis = 0; axis < 3; axis++) {
    out.min[axis] = Infinity;
    out.max[axis] = -Infinity;
  }
  return out;
}

/** Whether `min` is past `max` on any axis. A flat box, or a single point, is not empty. */
export function isEmpty(box: BoxLike): boolean;
export function isEmpty({ min, max }: BareBox): boolean {
  return !(min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2]);
}

/** A new box with the same numbers and tags, which shares no array with this one. */
export function clone<Space = Untagged>(box: BoxLike<Space>): Box<Space> {
  return copy(box, empty());
}

/** Writes the numbers of `box` into the arrays of `out`, and returns `out`. */
export function copy<Space = Untagged>(box: BoxLike<Space>, out: NoInfer<Box<Space>>): Box<Space> {
  copyPair(box.min, box.max, out.min, out.max);
  return out;
}

/** Whether no number differs by more than `tolerance` times the largest finite one. All empty boxes are equal. */
export function equals<Space = Untagged>(a: BoxLike<Space>, b: BoxLike<NoInfer<Space>>, tolerance = 1e-12): boolean {
  const inverted = ({ min, max }: BareBox) => min[0] > max[0] || min[1] > max[1] || min[2] > max[2];
  return (inverted(a) && inverted(b)) || pairsAgree(a.min, a.max, b.min, b.max, tolerance);
}

/** The box whose `min` and then `max` start at `offset` in any array. Throws a `RangeError` if they are not there. */
export function load(array: ArrayLike<number>, offset = 0, out: Box = empty()): Box {
  checkLoad('box3.load', array, offset, 6);
  vec3.load(array, offset, out.min);
  vec3.load(array, offset + 3, out.max);
  return out;
}

/** Writes `min` and then `max` at `offset`, and returns `array`. Throws a `RangeError` if they cannot fit. */
export function store<Target extends WritableArray>(box: BoxLike, array: Target, offset = 0): Target {
  checkStore('box3.store', array, offset, 6);
  return vec3.store(box.max, vec3.store(box.min, array, offset), offset + 3);
}
