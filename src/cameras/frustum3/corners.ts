import { meet } from '../../geometry/support/planes.js';
import { type Numbers, ROUNDING } from '../../math/support/numbers.js';
import { addScaled, multiplyScalar } from '../../math/vec3/arithmetic.js';
import { cross } from '../../math/vec3/directions.js';
import { dot, length, normalize } from '../../math/vec3/measure.js';
import type { FrustumLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Point3, Vec3 } from '../../types/vectors.js';
import type { FrustumSlice } from '../options.js';
import { checkFinite, refuse } from '../support/checks.js';

const caller = 'frustum3.corners';

const normalOf = (plane: Numbers): Vec3 => [plane[0], plane[1], plane[2]];

/** `v` at unit length, on the same side as `way`. */
const toward = (v: Vec3, way: Vec3): Vec3 => multiplyScalar(normalize(v), dot(v, way) < 0 ? -1 : 1);

/** The way that the camera looks, and the plane's offset from which distances along it are measured. */
function axisOf(frustum: FrustumLike): { axis: Vec3; start: number } {
  const [left, right, bottom, top, near] = frustum.map(normalOf);
  const upright = cross(left, right);
  const eye: Vec3 = [0, 0, 0];
  if (length(upright) < ROUNDING || !meet(frustum[0], frustum[1], frustum[2], eye)) {
    return { axis: near, start: -frustum[4][3] };
  }
  // Opposite sides meet in lines through the eye, square to the axis, however the near plane is tilted.
  const axis = toward(cross(upright, cross(bottom, top)), addScaled(left, right, 1));
  return { axis, start: dot(axis, eye) };
}

/**
 * The eight corners: bit 0 of the index is set on the right, bit 1 at the top and bit 2 at the far end. `near` and
 * `far` cut a slice, as for a shadow cascade. They are distances along the axis from a perspective eye, or from the
 * near plane of an orthographic lens, whose planes do not tell where the eye is. A frustum that is open at an end, as
 * with an infinite far plane, throws a `RangeError` unless that end is given.
 */
export function corners<Space = Untagged>(frustum: FrustumLike<Space>, slice?: FrustumSlice): Point3<NoInfer<Space>>[];
export function corners(frustum: FrustumLike, slice: FrustumSlice = {}): Point3[] {
  const { axis, start } = axisOf(frustum);
  return Array.from({ length: 8 }, (_, index) => {
    const name = index < 4 ? 'near' : 'far';
    const distance = slice[name];
    const column = frustum[index & 1];
    const row = frustum[index & 2 ? 3 : 2];
    const own = frustum[index < 4 ? 4 : 5];
    const end =
      distance === undefined ? own : [axis[0], axis[1], axis[2], -start - checkFinite(caller, name, distance)];
    const edge = toward(cross(normalOf(column), normalOf(row)), axis);
    const closes = (index < 4 ? 1 : -1) * dot(normalOf(own), edge) > ROUNDING;
    const corner: Vec3 = [0, 0, 0];
    if ((end === own && !closes) || !meet(column, row, end, corner)) {
      refuse(caller, name, distance, 'given, since the frustum is open at that end');
    }
    return corner;
  });
}
