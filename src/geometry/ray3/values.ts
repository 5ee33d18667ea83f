import { checkLoad, checkStore } from '../../math/support/spans.js';
import * as vec3 from '../../math/vec3/values.js';
import type { Ray, RayLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { WritableArray } from '../../types/tuples.js';
import { copyPair, pairsAgree } from '../support/pairs.js';
import { newRay } from '../support/ray.js';

/** A new ray with the same numbers and tags, which shares no array with this one. */
export function clone<Space = Untagged>(ray: RayLike<Space>): Ray<Space> {
  return copy(ray, newRay());
}

/** Writes the numbers of `ray` into the arrays of `out`, and returns `out`. */
export function copy<Space = Untagged>(ray: RayLike<Space>, out: NoInfer<Ray<Space>>): Ray<Space> {
  copyPair(ray.origin, ray.direction, out.origin, out.direction);
  return out;
}

/** Whether no number differs by more than `tolerance` times the largest of either. The direction's length counts. */
export function equals<Space = Untagged>(a: RayLike<Space>, b: RayLike<NoInfer<Space>>, tolerance = 1e-12): boolean {
  return pairsAgree(a.origin, a.direction, b.origin, b.direction, tolerance);
}

/**
 * The ray whose origin and then direction start at `offset` in any array. Throws a `RangeError` if they are not there.
 */
export function load(array: ArrayLike<number>, offset = 0, out: Ray = newRay()): Ray {
  checkLoad('ray3.load', array, offset, 6);
  vec3.load(array, offset, out.origin);
  vec3.load(array, offset + 3, out.direction);
  return out;
}

/**
 * Writes the origin and then the direction at `offset`, and returns `array`. Throws a `RangeError` if they cannot fit.
 */
export function store<Target extends WritableArray>(ray: RayLike, array: Target, offset = 0): Target {
  checkStore('ray3.store', array, offset, 6);
  return vec3.store(ray.direction, vec3.store(ray.origin, array, offset), offset + 3);
}
