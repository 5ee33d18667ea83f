import { rangeError } from '../../errors/index.js';
import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four, Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { blank3, blank4 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { dot as dot4, length as length4, normalize as normalize4 } from '../vec4/measure.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: QuatLike<Via, To>,
  b: QuatLike<From, NoInfer<Via>>,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Four = blank4()): Four {
  const ax = a[0];
  const ay = a[1];
  const az = a[2];
  const aw = a[3];
  const bx = b[0];
  const by = b[1];
  const bz = b[2];
  const bw = b[3];
  // Grouped so that a rotation times its conjugate cancels exactly.
  out[0] = aw * bx + ax * bw + (ay * bz - az * by);
  out[1] = aw * by + ay * bw + (az * bx - ax * bz);
  out[2] = aw * bz + az * bw + (ax * by - ay * bx);
  out[3] = aw * bw - ax * bx - ay * by - az * bz;
  return out;
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'quat'> = (...steps: QuatLike[]) =>
  steps.reduce<Quat>((total, step) => multiply(step, total, total), identity());

/** `[−x, −y, −z, w]`: the inverse of a rotation, but not of a longer or shorter quaternion. */
export function conjugate<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  out?: NoInfer<Quat<To, From>>,
): Quat<To, From>;
export function conjugate(q: Numbers, out: Four = blank4()): Four {
  out[0] = 0 - q[0];
  out[1] = 0 - q[1];
  out[2] = 0 - q[2];
  out[3] = q[3];
  return out;
}

/** The true inverse at any length: `multiply(q, invert(q))` is the identity. Throws a `RangeError` if `q` is zero. */
export function invert<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  out?: NoInfer<Quat<To, From>>,
): Quat<To, From>;
export function invert(q: Numbers, out: Four = blank4()): Four {
  const size = length(q);
  if (size === 0) throw rangeError('singular', 'quat.invert', 'q is zero, so it has no inverse.', { argument: 'q' });
  conjugate(q, out);
  for (let index = 0; index < 4; index++) out[index] = out[index] / size / size;
  return out;
}

/** `q` at unit length, from any finite size: this undoes the drift of many products. Zero gives the identity. */
export function normalize<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function normalize(q: Numbers, out: Four = blank4()): Four {
  return dot4(normalize4(q, out), out) === 0 ? identity(out) : out;
}

/** The dot product: for rotations, the cosine of half the angle between them, up to sign. */
export function dot<From = Untagged, To = Untagged>(
  a: QuatLike<From, To>,
  b: QuatLike<NoInfer<From>, NoInfer<To>>,
): number;
export function dot(a: Numbers, b: Numbers): number {
  return dot4(a, b);
}

/** The length of the four numbers, which is 1 for a rotation. */
export function length(q: QuatLike): number;
export function length(q: Numbers): number {
  return length4(q);
}

/** `v` turned by `q`, which must be of unit length. It serves for points, directions and normals alike. */
export function rotate<From = Untagged, To = Untagged, Kind = Untagged>(
  q: QuatLike<From, To>,
  v: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function rotate(q: Numbers, v: Numbers, out: Three = blank3()): Three {
  const qx = q[0];
  const qy = q[1];
  const qz = q[2];
  const qw = q[3];
  const x = v[0];
  const y = v[1];
  const z = v[2];
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  out[0] = x + qw * tx + qy * tz - qz * ty;
  out[1] = y + qw * ty + qz * tx - qx * tz;
  out[2] = z + qw * tz + qx * ty - qy * tx;
  return out;
}
