import { type Numbers, ROUNDING } from '../math/support/numbers.js';
import { dot, length, normalize } from '../math/vec3/measure.js';
import type { Untagged } from '../types/tags.js';
import type { Three } from '../types/tuples.js';
import type { Normal3, Vec3Like } from '../types/vectors.js';
import { areaNoise, areaVector, hasArea } from './support/area.js';

const sum: Three = [0, 0, 0];

/**
 * The unit normal from which the corners run counter-clockwise, concave or not, wherever the list starts. A polygon
 * that is not flat gives the way from which it looks largest. One with no area, but for rounding, gives zero.
 */
export function normal<Space = Untagged>(
  points: readonly Vec3Like<Space, 'point'>[],
  out?: NoInfer<Normal3<Space>>,
): Normal3<NoInfer<Space>>;
export function normal(points: readonly Numbers[], out: Three = [0, 0, 0]): Three {
  hasArea(points, sum);
  return normalize(sum, out);
}

/**
 * The area, concave or not, and as exact far from the origin as near it. The first corner may be repeated at the end.
 * Where the outline crosses itself, loops that run opposite ways cancel.
 */
export function area<Space = Untagged>(points: readonly Vec3Like<Space, 'point'>[]): number {
  return length(areaVector(points, sum)) / 2;
}

/**
 * 1 if the corners run counter-clockwise, seen from the side that `normal` points to, and −1 if clockwise. 0 if the
 * polygon has no area or is seen edge on, but for rounding.
 */
export function winding<Space = Untagged>(
  points: readonly Vec3Like<Space, 'point'>[],
  normal: Vec3Like<NoInfer<Space>, 'normal' | 'direction'>,
): 1 | -1 | 0;
export function winding(points: readonly Numbers[], normal: Numbers): 1 | -1 | 0 {
  const seen = dot(areaVector(points, sum), normal);
  let noise = ROUNDING * length(sum) * length(normal);
  for (let axis = 0; axis < 3; axis++) noise += Math.abs(normal[axis]) * areaNoise(points, axis);
  if (seen > noise) return 1;
  return seen < -noise ? -1 : 0;
}
