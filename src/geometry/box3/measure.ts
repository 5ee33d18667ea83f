import type { Numbers } from '../../math/support/numbers.js';
import { clamp, subtract } from '../../math/vec3/arithmetic.js';
import { distance } from '../../math/vec3/measure.js';
import type { BoxLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Direction3, Point3, Vec3Like } from '../../types/vectors.js';
import type { BareBox } from '../support/bare.js';
import { isEmpty } from './values.js';

const nearest: Three = [0, 0, 0];

/** The point half way between `min` and `max`. It is 0 on an axis that is endless both ways, and for an empty box. */
export function center<Space = Untagged>(box: BoxLike<Space>, out?: NoInfer<Point3<Space>>): Point3<NoInfer<Space>>;
export function center(box: BoxLike, out: Three = [0, 0, 0]): Three {
  if (isEmpty(box)) return out.fill(0);
  const { min, max } = box;
  for (let axis = 0; axis < 3; axis++) out[axis] = min[axis] === -max[axis] ? 0 : (min[axis] + max[axis]) / 2;
  return out;
}

/** `max − min`: the lengths of the sides. An empty box gives zero. */
export function size<Space = Untagged>(
  box: BoxLike<Space>,
  out?: NoInfer<Direction3<Space>>,
): Direction3<NoInfer<Space>>;
export function size(box: BoxLike, out: Three = [0, 0, 0]): Three {
  return isEmpty(box) ? out.fill(0) : subtract(box.max, box.min, out as Direction3);
}

/** The eight corners: bits 0, 1 and 2 of the index are set where x, y and z are at `max`. An empty box has none. */
export function corners<Space = Untagged>(box: BoxLike<Space>): Point3<NoInfer<Space>>[];
export function corners(box: BareBox): Three[] {
  const { min, max } = box;
  return Array.from({ length: isEmpty(box) ? 0 : 8 }, (_, index) => [
    (index & 1 ? max : min)[0],
    (index & 2 ? max : min)[1],
    (index & 4 ? max : min)[2],
  ]);
}

/** Whether `min ≤ low` and `high ≤ max` on every axis. */
function spans({ min, max }: BareBox, low: Numbers, high: Numbers): boolean {
  return (
    min[0] <= low[0] &&
    min[1] <= low[1] &&
    min[2] <= low[2] &&
    high[0] <= max[0] &&
    high[1] <= max[1] &&
    high[2] <= max[2]
  );
}

/** Whether a point is inside the box or on it. */
export function containsPoint<Space = Untagged>(
  box: BoxLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): boolean {
  return spans(box, point, point);
}

/** Whether `box` holds every point of `inner`, which is true of an empty `inner`. */
export function containsBox<Space = Untagged>(box: BoxLike<Space>, inner: BoxLike<NoInfer<Space>>): boolean {
  return isEmpty(inner) || spans(box, inner.min, inner.max);
}

/** Whether two boxes share a point. Touching counts, and an empty box meets nothing. */
export function intersectsBox<Space = Untagged>(a: BoxLike<Space>, b: BoxLike<NoInfer<Space>>): boolean {
  return spans(a, b.max, b.min) && !isEmpty(a) && !isEmpty(b);
}

/** Whether a box and a sphere share a point. Touching counts, and an empty shape meets nothing. */
export function intersectsSphere<Space = Untagged>(box: BoxLike<Space>, sphere: SphereLike<NoInfer<Space>>): boolean {
  return !isEmpty(box) && distanceToPoint(box, sphere.center) <= sphere.radius;
}

/** The point of the solid box that is nearest to `point`: itself, if inside. An empty box gives `null`. */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  box: BoxLike<NoInfer<Space>>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>> | null;
export function closestPoint(point: Vec3Like, box: BoxLike, out: Three = [0, 0, 0]): Three | null {
  return isEmpty(box) ? null : clamp(point, box.min, box.max, out);
}

/** The distance to the solid box: 0 inside it, and `Infinity` if it is empty. */
export function distanceToPoint<Space = Untagged>(
  box: BoxLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): number;
export function distanceToPoint(box: BoxLike, point: Vec3Like): number {
  return closestPoint(point, box, nearest) ? distance(point, nearest) : Infinity;
}
