import * as plane3 from '../../geometry/plane3/values.js';
import { checkLoad, checkStore } from '../../math/support/spans.js';
import type { Frustum, FrustumLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { WritableArray } from '../../types/tuples.js';
import { newFrustum } from '../support/frustum.js';

/** A new frustum with the same numbers and tags, which shares no array with this one. */
export function clone<Space = Untagged>(frustum: FrustumLike<Space>): Frustum<Space> {
  return copy(frustum, newFrustum());
}

/** Writes the numbers of `frustum` into the planes of `out`, and returns `out`. */
export function copy<Space = Untagged>(frustum: FrustumLike<Space>, out: NoInfer<Frustum<Space>>): Frustum<Space> {
  for (let side = 0; side < 6; side++) plane3.copy(frustum[side], out[side]);
  return out;
}

/** Whether each plane equals its fellow, as `plane3.equals` has it. */
export function equals<Space = Untagged>(
  a: FrustumLike<Space>,
  b: FrustumLike<NoInfer<Space>>,
  tolerance = 1e-12,
): boolean {
  return a.every((plane, side) => plane3.equals(plane, b[side], tolerance));
}

/** The frustum whose 24 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Frustum = newFrustum()): Frustum {
  checkLoad('frustum3.load', array, offset, 24);
  for (let side = 0; side < 6; side++) plane3.load(array, offset + 4 * side, out[side]);
  return out;
}

/** Writes the six planes, as a shader's `vec4[6]`, and returns `array`. Throws a `RangeError` if they cannot fit. */
export function store<Target extends WritableArray>(frustum: FrustumLike, array: Target, offset = 0): Target {
  checkStore('frustum3.store', array, offset, 24);
  for (let side = 0; side < 6; side++) plane3.store(frustum[side], array, offset + 4 * side);
  return array;
}
