import { agree } from '../../math/support/numbers.js';
import { checkLoad, checkStore } from '../../math/support/spans.js';
import * as vec3 from '../../math/vec3/values.js';
import type { Sphere, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { WritableArray } from '../../types/tuples.js';

/** The sphere of no points: at the origin, of radius −1. It meets nothing, and a union with it changes nothing. */
export function empty(out: Sphere = { center: [0, 0, 0], radius: -1 }): Sphere {
  out.center.fill(0);
  out.radius = -1;
  return out;
}

/** Whether the radius is negative. A single point, of radius 0, is not empty. */
export function isEmpty(sphere: SphereLike): boolean {
  return sphere.radius < 0;
}

/** A new sphere with the same numbers and tags, which shares no array with this one. */
export function clone<Space = Untagged>(sphere: SphereLike<Space>): Sphere<Space> {
  return copy(sphere, empty());
}

/** Writes the numbers of `sphere` into `out`, and returns `out`. */
export function copy<Space = Untagged>(sphere: SphereLike<Space>, out: NoInfer<Sphere<Space>>): Sphere<Space> {
  vec3.copy(sphere.center, out.center);
  out.radius = sphere.radius;
  return out;
}

/** Whether no number differs by more than `tolerance` times the largest of either. All empty spheres are equal. */
export function equals<Space = Untagged>(
  a: SphereLike<Space>,
  b: SphereLike<NoInfer<Space>>,
  tolerance = 1e-12,
): boolean {
  return isEmpty(a) || isEmpty(b) ? isEmpty(a) && isEmpty(b) : agree(store(a, []), store(b, []), 4, tolerance);
}

/** The sphere whose `x, y, z, r` start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Sphere = empty()): Sphere {
  checkLoad('sphere3.load', array, offset, 4);
  vec3.load(array, offset, out.center);
  out.radius = array[offset + 3];
  return out;
}

/** Writes `x, y, z, r` at `offset`, and returns `array`. Throws a `RangeError` if they cannot fit. */
export function store<Target extends WritableArray>(sphere: SphereLike, array: Target, offset = 0): Target {
  checkStore('sphere3.store', array, offset, 4);
  vec3.store(sphere.center, array, offset)[offset + 3] = sphere.radius;
  return array;
}
