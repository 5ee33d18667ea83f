import type { Untagged } from '../../types/tags.js';
import type { Mat3, Mat3Like, Mat4Like, QuatLike } from '../../types/transforms.js';
import type { Four, Nine } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { fromAxisAngle as quatFromAxisAngle } from '../quat/axis-angle.js';
import { orthonormalize3x3 } from '../support/axes.js';
import type { Numbers } from '../support/numbers.js';
import { set } from './set.js';

const turn: Four = [0, 0, 0, 0];

/** Scales along each axis. A negative factor mirrors, and zero flattens. */
export function scaling(factors: Vec3Like, out?: Mat3): Mat3;
export function scaling(factors: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return set(out, factors[0], 0, 0, 0, factors[1], 0, 0, 0, factors[2]);
}

/** A counter-clockwise turn about +X, in radians: a quarter turn carries +Y to +Z. */
export function rotationX(angle: number, out: Mat3 = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Mat3 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return set(out, 1, 0, 0, 0, cos, sin, 0, 0 - sin, cos);
}

/** A counter-clockwise turn about +Y, in radians: a quarter turn carries +Z to +X. */
export function rotationY(angle: number, out: Mat3 = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Mat3 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return set(out, cos, 0, 0 - sin, 0, 1, 0, sin, 0, cos);
}

/** A counter-clockwise turn about +Z, in radians: a quarter turn carries +X to +Y. */
export function rotationZ(angle: number, out: Mat3 = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Mat3 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return set(out, cos, sin, 0, 0 - sin, cos, 0, 0, 0, 1);
}

/** A counter-clockwise turn about `axis`, which may have any length. A zero axis gives no turn. */
export function fromAxisAngle(axis: Vec3Like, angle: number, out?: Mat3): Mat3;
export function fromAxisAngle(axis: Numbers, angle: number, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return fromQuat(quatFromAxisAngle(axis, angle, turn), out);
}

/** The matrix of a rotation. `q` must be of unit length, which is not checked. */
export function fromQuat<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function fromQuat(q: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  const x = q[0];
  const y = q[1];
  const z = q[2];
  const w = q[3];
  // biome-ignore format: a column a line
  return set(
    out,
    1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y),
    2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x),
    2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y),
  );
}

/** The upper left 3 by 3 of `m`: its rotation, scale and shear, without its translation. */
export function fromMat4<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function fromMat4(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return set(out, m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]);
}

/**
 * The columns made perpendicular and of unit length, to undo drift or drop scale. X keeps its direction and Y its plane.
 * A mirror stays a mirror, and a flat matrix is completed to a rotation.
 */
export function orthonormalize<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function orthonormalize(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  orthonormalize3x3(m, 3, out);
  return out;
}
