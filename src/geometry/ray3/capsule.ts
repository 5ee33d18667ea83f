import { subtract } from '../../math/vec3/arithmetic.js';
import { cross } from '../../math/vec3/directions.js';
import { dot, normalize } from '../../math/vec3/measure.js';
import type { CapsuleLike, Ray, RayLike, Sphere } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import { ballAt } from '../support/segment.js';
import { intersectSphere } from './intersect.js';

const axis: Three = [0, 0, 0];
const unit: Three = [0, 0, 0];
const offset: Three = [0, 0, 0];
const seen: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
const circle: Sphere = { center: [0, 0, 0], radius: 0 };

/**
 * The first `t ≥ 0` in the solid capsule, or `null`: 0 from inside. A tangent ray hits, and an empty capsule is missed.
 */
export function intersectCapsule<Space = Untagged>(
  ray: RayLike<Space>,
  capsule: CapsuleLike<NoInfer<Space>>,
): number | null;
export function intersectCapsule(ray: RayLike, capsule: CapsuleLike): number | null {
  // Seen along its axis the capsule is a circle. Where the ray enters that tells which part it can meet first.
  normalize(subtract(capsule.end as Three, capsule.start as Three, axis), unit);
  cross(subtract(ray.origin as Three, capsule.start as Three, offset), unit, seen.origin as Three);
  cross(ray.direction as Three, unit, seen.direction as Three);
  circle.radius = capsule.radius;
  const t = intersectSphere(seen, circle);
  if (t === null) return null;
  const height = dot(offset, unit) + t * dot(ray.direction as Three, unit);
  if (height > 0 && height < dot(axis, unit)) return t;
  return intersectSphere(ray, ballAt(capsule, height > 0 ? 1 : 0));
}
