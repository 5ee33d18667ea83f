import { lerp } from '../../math/vec3/arithmetic.js';
import { distance } from '../../math/vec3/measure.js';
import { copy } from '../../math/vec3/values.js';
import type { BoxLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Point3, Vec3Like } from '../../types/vectors.js';
import { intersectsSphere as boxMeetsSphere } from '../box3/measure.js';
import { isEmpty } from './values.js';

/** Whether a point is inside the sphere or on it. */
export function containsPoint<Space = Untagged>(
  sphere: SphereLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): boolean {
  return distance(sphere.center, point) <= sphere.radius;
}

/** Whether `sphere` holds every point of `inner`, which is true of an empty `inner`. */
export function containsSphere<Space = Untagged>(
  sphere: SphereLike<Space>,
  inner: SphereLike<NoInfer<Space>>,
): boolean {
  return isEmpty(inner) || distance(sphere.center, inner.center) + inner.radius <= sphere.radius;
}

/** Whether two spheres share a point. Touching counts, and an empty sphere meets nothing. */
export function intersectsSphere<Space = Untagged>(a: SphereLike<Space>, b: SphereLike<NoInfer<Space>>): boolean {
  return !isEmpty(a) && !isEmpty(b) && distance(a.center, b.center) <= a.radius + b.radius;
}

/** Whether a sphere and a box share a point. Touching counts, and an empty shape meets nothing. */
export function intersectsBox<Space = Untagged>(sphere: SphereLike<Space>, box: BoxLike<NoInfer<Space>>): boolean {
  return boxMeetsSphere<Space>(box, sphere);
}

/** The distance to the solid sphere: 0 inside it, and `Infinity` if it is empty. */
export function distanceToPoint<Space = Untagged>(
  sphere: SphereLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): number {
  return isEmpty(sphere) ? Infinity : Math.max(distance(sphere.center, point) - sphere.radius, 0);
}

/** The point of the solid sphere that is nearest to `point`: itself, if inside. An empty sphere gives `null`. */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  sphere: SphereLike<NoInfer<Space>>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>> | null;
export function closestPoint(point: Vec3Like, sphere: SphereLike, out: Three = [0, 0, 0]): Three | null {
  if (isEmpty(sphere)) return null;
  const gap = distance(sphere.center, point);
  return gap <= sphere.radius ? copy(point, out) : lerp(sphere.center, point, sphere.radius / gap, out);
}
