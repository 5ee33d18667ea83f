import { type Numbers, ROUNDING } from '../../math/support/numbers.js';
import { dot } from '../../math/vec3/measure.js';
import type { BoxLike, PlaneLike, RayLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { BareRay, BareSphere } from '../support/bare.js';
import { heightAt } from '../support/planes.js';

/** The first `t ≥ 0` on the plane, from either side, or `null`. A ray that starts on it gives 0, even along it. */
export function intersectPlane<Space = Untagged>(ray: RayLike<Space>, plane: PlaneLike<NoInfer<Space>>): number | null;
export function intersectPlane(ray: RayLike, plane: Numbers): number | null {
  const height = heightAt(plane, ray.origin);
  if (height === 0) return 0;
  const t = -height / dot(plane, ray.direction);
  return t > 0 && t < Infinity ? t : null;
}

/**
 * The first `t ≥ 0` in the solid sphere, or `null`: 0 from inside. A tangent ray hits, and an empty sphere is missed.
 */
export function intersectSphere<Space = Untagged>(
  ray: RayLike<Space>,
  sphere: SphereLike<NoInfer<Space>>,
): number | null;
export function intersectSphere({ origin, direction }: BareRay, { center, radius }: BareSphere): number | null {
  if (radius < 0) return null;
  const x = center[0] - origin[0];
  const y = center[1] - origin[1];
  const z = center[2] - origin[2];
  const outside = x * x + y * y + z * z - radius * radius;
  if (outside <= 0) return 0;
  const dx = direction[0];
  const dy = direction[1];
  const dz = direction[2];
  const along = x * dx + y * dy + z * dz;
  // The textbook discriminant, b² − ac, cancels to nothing for a small sphere far away. This is the same quantity.
  const missX = y * dz - z * dy;
  const missY = z * dx - x * dz;
  const missZ = x * dy - y * dx;
  const discriminant =
    radius * radius * (dx * dx + dy * dy + dz * dz) - (missX * missX + missY * missY + missZ * missZ);
  return along > 0 && discriminant >= 0 ? outside / (along + Math.sqrt(discriminant)) : null;
}

/**
 * The first `t ≥ 0` in the solid box, or `null`: 0 from inside. A ray along a face or through an edge hits, as does one
 * at a flat box. An empty box is missed.
 */
export function intersectBox<Space = Untagged>(ray: RayLike<Space>, box: BoxLike<NoInfer<Space>>): number | null {
  const { origin, direction } = ray;
  const { min, max } = box;
  let entry = 0;
  let exit = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    if (!(min[axis] <= max[axis])) return null;
    const low = min[axis] - origin[axis];
    const high = max[axis] - origin[axis];
    const speed = direction[axis];
    if (speed === 0) {
      // Dividing would give 0 / 0 along a face.
      if (!(low <= 0 && high >= 0)) return null;
    } else {
      entry = Math.max(entry, (speed > 0 ? low : high) / speed);
      exit = Math.min(exit, (speed > 0 ? high : low) / speed);
    }
  }
  return entry <= exit * (1 + ROUNDING) ? entry : null;
}
