import type { Numbers } from '../../math/support/numbers.js';
import { addScaled } from '../../math/vec3/arithmetic.js';
import { length, lengthSquared } from '../../math/vec3/measure.js';
import type { BoxLike, PlaneLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Point3, Vec3Like } from '../../types/vectors.js';
import { isEmpty } from '../box3/values.js';
import { heightAt, highestIn } from '../support/planes.js';

/**
 * The distance from the plane: positive on the side that the normal points to, and negative on the other. The normal
 * may have any length. A plane at infinity, such as `[0, 0, 0, 1]`, is infinitely far.
 */
export function signedDistance<Space = Untagged>(
  plane: PlaneLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): number;
export function signedDistance(plane: Numbers, point: Numbers): number {
  const height = heightAt(plane, point);
  return height === 0 ? 0 : height / length(plane);
}

/** The size of `signedDistance`: never negative, as for the other shapes. */
export function distanceToPoint<Space = Untagged>(
  plane: PlaneLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): number {
  return Math.abs(signedDistance(plane, point));
}

/** The foot of the perpendicular from `point`. The normal may have any length; a zero one leaves the point as it is. */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  plane: PlaneLike<NoInfer<Space>>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>>;
export function closestPoint(point: Numbers, plane: Numbers, out: Three = [0, 0, 0]): Three {
  return addScaled(point, plane, -heightAt(plane, point) / (lengthSquared(plane) || Infinity), out);
}

/** Whether the plane cuts or touches a box. An empty box meets nothing. */
export function intersectsBox<Space = Untagged>(plane: PlaneLike<Space>, box: BoxLike<NoInfer<Space>>): boolean {
  return !isEmpty(box) && highestIn(plane, box.min, box.max) >= 0 && highestIn(plane, box.max, box.min) <= 0;
}

/** Whether the plane cuts or touches a sphere. An empty sphere meets nothing. */
export function intersectsSphere<Space = Untagged>(
  plane: PlaneLike<Space>,
  sphere: SphereLike<NoInfer<Space>>,
): boolean {
  return distanceToPoint(plane, sphere.center) <= sphere.radius;
}
