import { isEmpty } from '../../geometry/box3/values.js';
import type { BareSphere } from '../../geometry/support/bare.js';
import { heightAt, highestIn } from '../../geometry/support/planes.js';
import { type Numbers, ROUNDING } from '../../math/support/numbers.js';
import type { BoxLike, FrustumLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Vec3Like } from '../../types/vectors.js';

/** How far outside a plane rounding could put the highest corner of a box that touches it. */
function slackOf(plane: Numbers, min: Numbers, max: Numbers): number {
  let terms = Math.abs(plane[3]);
  for (let axis = 0; axis < 3; axis++) {
    if (plane[axis] !== 0) terms += Math.abs((plane[axis] > 0 ? max : min)[axis]);
  }
  return ROUNDING * terms;
}

/** Whether a point is inside the frustum, or on it but for rounding. */
export function containsPoint<Space = Untagged>(
  frustum: FrustumLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): boolean {
  for (let side = 0; side < 6; side++) {
    const height = heightAt(frustum[side], point);
    if (!(height >= 0 || height > -slackOf(frustum[side], point, point))) return false;
  }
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
  for (let side = 0; side < 6; side++) {
    const height = heightAt(frustum[side], center) + radius;
    if (height < 0 && height < -slackOf(frustum[side], center, center)) return false;
  }
  return true;
}

/**
 * Whether a box may be seen: never `false` for one that touches the frustum, even with no corner inside, but `true`
 * for some that pass outside an edge. An empty box meets nothing.
 */
export function intersectsBox<Space = Untagged>(frustum: FrustumLike<Space>, box: BoxLike<NoInfer<Space>>): boolean {
  if (isEmpty(box)) return false;
  const { min, max } = box;
  for (let side = 0; side < 6; side++) {
    const height = highestIn(frustum[side], min, max);
    if (height < 0 && height < -slackOf(frustum[side], min, max)) return false;
  }
  return true;
}
