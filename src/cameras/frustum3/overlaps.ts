import { isEmpty } from '../../geometry/box3/values.js';
import type { BareSphere } from '../../geometry/support/bare.js';
import { heightAt, highestIn } from '../../geometry/support/planes.js';
import { ROUNDING } from '../../geometry/support/rounding.js';
import type { BoxLike, FrustumLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Vec3Like } from '../../types/vectors.js';

/** Whether a point is inside the frustum or on it. */
export function containsPoint<Space = Untagged>(
  frustum: FrustumLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): boolean {
  for (let side = 0; side < 6; side++) if (!(heightAt(frustum[side], point) >= 0)) return false;
  return true;
}

/**
 * Whether a sphere may be seen: never `false` for one that touches the frustum, but `true` for some that pass just
 * outside an edge. An empty sphere meets nothing.
 */
export function intersectsSphere<Space = Untagged>(
  frustum: FrustumLike<Space>,
  sphere: SphereLike<NoInfer<Space>>,
): boolean;
export function intersectsSphere(frustum: FrustumLike, { center, radius }: BareSphere): boolean {
  if (radius < 0) return false;
  const reach = radius + ROUNDING * (radius + Math.abs(center[0]) + Math.abs(center[1]) + Math.abs(center[2]));
  for (let side = 0; side < 6; side++) if (heightAt(frustum[side], center) < -reach) return false;
  return true;
}

/**
 * Whether a box may be seen: never `false` for one that touches the frustum, even with no corner inside, but `true`
 * for some that pass outside an edge. An empty box meets nothing.
 */
export function intersectsBox<Space = Untagged>(frustum: FrustumLike<Space>, box: BoxLike<NoInfer<Space>>): boolean {
  if (isEmpty(box)) return false;
  for (let side = 0; side < 6; side++) if (highestIn(frustum[side], box.min, box.max) < 0) return false;
  return true;
}
