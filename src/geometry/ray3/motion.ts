import { transformPoint } from '../../math/mat4/transform.js';
import type { Numbers } from '../../math/support/numbers.js';
import { addScaled, subtract } from '../../math/vec3/arithmetic.js';
import { reflect } from '../../math/vec3/directions.js';
import { dot, length, lengthSquared } from '../../math/vec3/measure.js';
import type { Ray, RayLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import type { Three } from '../../types/tuples.js';
import type { Point3, Vec3Like } from '../../types/vectors.js';
import type { BareRay } from '../support/bare.js';
import { newRay } from '../support/ray.js';
import { copy } from './values.js';

// Results gather here, since `out` may hold an input's arrays.
const result = /* @__PURE__ */ newRay();
const offset: Three = [0, 0, 0];

/** `origin + t·direction`. `t` is a distance only if the direction is of unit length. */
export function at<Space = Untagged>(
  ray: RayLike<Space>,
  t: number,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>>;
export function at(ray: RayLike, t: number, out: Three = [0, 0, 0]): Three {
  return addScaled(ray.origin as Vec3Like, ray.direction, t, out);
}

/**
 * The ray in another space. Its direction is not normalized, so under an affine matrix every `t` names the same point
 * as before. A perspective matrix keeps the line, but not its `t`, and divides by the origin's w.
 */
export function transform<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  ray: RayLike<NoInfer<From>>,
  out?: NoInfer<Ray<To>>,
): Ray<NoInfer<To>>;
export function transform(m: Numbers, { origin, direction }: BareRay, out: Ray = newRay()): Ray {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  const w = m[3] * origin[0] + m[7] * origin[1] + m[11] * origin[2] + m[15];
  const growth = m[3] * x + m[7] * y + m[11] * z;
  transformPoint(m, origin, result.origin);
  // The velocity of the image at t = 0, by the quotient rule.
  for (let axis = 0; axis < 3; axis++) {
    result.direction[axis] = (m[axis] * x + m[axis + 4] * y + m[axis + 8] * z - result.origin[axis] * growth) / w;
  }
  return copy(result, out);
}

/**
 * The ray that leaves `at(ray, t)` after a bounce off a surface there, with a direction of the same length. The normal
 * may have any length and face either way. The new ray starts on the surface: step along it before casting again.
 */
export function bounce<Space = Untagged>(
  ray: RayLike<Space>,
  t: number,
  normal: Vec3Like<NoInfer<Space>, 'normal' | 'direction'>,
  out?: NoInfer<Ray<Space>>,
): Ray<NoInfer<Space>>;
export function bounce(ray: RayLike, t: number, normal: Vec3Like, out: Ray = newRay()): Ray {
  at(ray, t, result.origin);
  reflect(ray.direction, normal, result.direction);
  return copy(result, out);
}

/** The `t ≥ 0` nearest to a point. Leaves `point − origin` in `offset`. */
function nearestT(ray: RayLike, point: Vec3Like): number {
  const along = dot(subtract(point, ray.origin, offset), ray.direction);
  return along <= 0 ? 0 : along / lengthSquared(ray.direction);
}

/** The point of the ray that is nearest to `point`: the origin, for a point behind it or a zero direction. */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  ray: RayLike<NoInfer<Space>>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>>;
export function closestPoint(point: Vec3Like, ray: RayLike, out: Three = [0, 0, 0]): Three {
  return at(ray, nearestT(ray, point), out);
}

/** The distance from a point to its `closestPoint`. */
export function distanceToPoint<Space = Untagged>(
  ray: RayLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): number;
export function distanceToPoint(ray: RayLike, point: Vec3Like): number {
  return length(addScaled(offset, ray.direction, -nearestT(ray, point), offset));
}
