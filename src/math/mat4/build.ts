import { rangeError } from '../../errors/index.js';
import type { PlaneLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat3Like, Mat4, QuatLike } from '../../types/transforms.js';
import type { Four, Sixteen, Three } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { fromAxisAngle as quatFromAxisAngle } from '../quat/axis-angle.js';
import { blank16 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { length, normalize } from '../vec3/measure.js';
import { NO_SCALE, NO_TRANSLATION, setAffine, setParts } from './set.js';

const turn: Four = [0, 0, 0, 0];
const unit: Three = [0, 0, 0];

/** Moves points by `offset`. Directions are not changed. */
export function translation(offset: Vec3Like, out?: Mat4): Mat4;
export function translation(offset: Numbers, out: Sixteen = blank16()): Sixteen {
  return setAffine(out, 1, 0, 0, 0, 1, 0, 0, 0, 1, offset[0], offset[1], offset[2]);
}

/** Scales along each axis. A negative factor mirrors, and zero flattens. */
export function scaling(factors: Vec3Like, out?: Mat4): Mat4;
export function scaling(factors: Numbers, out: Sixteen = blank16()): Sixteen {
  return setAffine(out, factors[0], 0, 0, 0, factors[1], 0, 0, 0, factors[2], 0, 0, 0);
}

/** A counter-clockwise turn about +X, in radians: a quarter turn carries +Y to +Z. */
export function rotationX(angle: number, out: Mat4 = blank16()): Mat4 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return setAffine(out, 1, 0, 0, 0, cos, sin, 0, 0 - sin, cos, 0, 0, 0);
}

/** A counter-clockwise turn about +Y, in radians: a quarter turn carries +Z to +X. */
export function rotationY(angle: number, out: Mat4 = blank16()): Mat4 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return setAffine(out, cos, 0, 0 - sin, 0, 1, 0, sin, 0, cos, 0, 0, 0);
}

/** A counter-clockwise turn about +Z, in radians: a quarter turn carries +X to +Y. */
export function rotationZ(angle: number, out: Mat4 = blank16()): Mat4 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return setAffine(out, cos, sin, 0, 0 - sin, cos, 0, 0, 0, 1, 0, 0, 0);
}

/** A counter-clockwise turn about `axis`, which may have any length. A zero axis gives no turn. */
export function fromAxisAngle(axis: Vec3Like, angle: number, out?: Mat4): Mat4;
export function fromAxisAngle(axis: Numbers, angle: number, out: Sixteen = blank16()): Sixteen {
  return fromQuat(quatFromAxisAngle(axis, angle, turn), out);
}

/** The matrix of a rotation. `q` must be of unit length, which is not checked. */
export function fromQuat<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function fromQuat(q: Numbers, out: Sixteen = blank16()): Sixteen {
  return setParts(out, NO_TRANSLATION, q, NO_SCALE);
}

/** `m` in the upper left corner, with no translation. */
export function fromMat3<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function fromMat3(m: Numbers, out: Sixteen = blank16()): Sixteen {
  return setAffine(out, m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], 0, 0, 0);
}

/**
 * The shear `[xy, xz, yz]`, as `decompose` gives it: x gains `xy·y + xz·z`, and y gains `yz·z`. For a shear the other
 * way, `transpose` it.
 */
export function shearing(shear: Vec3Like, out?: Mat4): Mat4;
export function shearing(shear: Numbers, out: Sixteen = blank16()): Sixteen {
  return setAffine(out, 1, 0, 0, shear[0], 1, 0, shear[1], shear[2], 1, 0, 0, 0);
}

/** The mirror in a plane, which is its own inverse. The normal may have any length; a zero one gets a `RangeError`. */
export function reflection<Space = Untagged>(
  plane: PlaneLike<Space>,
  out?: NoInfer<Mat4<Space, Space>>,
): Mat4<NoInfer<Space>, NoInfer<Space>>;
export function reflection(plane: Numbers, out: Sixteen = blank16()): Sixteen {
  const size = length(plane);
  if (size === 0)
    throw rangeError('out-of-range', 'mat4.reflection', 'plane has a zero normal.', { argument: 'plane' });
  normalize(plane, unit);
  const x = unit[0];
  const y = unit[1];
  const z = unit[2];
  const d = plane[3] / size;
  // biome-ignore format: a column a line
  return setAffine(
    out,
    1 - 2 * x * x, 0 - 2 * x * y, 0 - 2 * x * z,
    0 - 2 * y * x, 1 - 2 * y * y, 0 - 2 * y * z,
    0 - 2 * z * x, 0 - 2 * z * y, 1 - 2 * z * z,
    0 - 2 * d * x, 0 - 2 * d * y, 0 - 2 * d * z,
  );
}
