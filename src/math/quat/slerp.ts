import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import type { Numbers } from '../support/numbers.js';

/**
 * The turn from `a` at 0 to `b` at 1, the short way, at a steady speed however close they are. `t` is not clamped, and
 * the speed holds past the ends. The result at 1 may be `−b`, which is the same rotation.
 */
export function slerp<From = Untagged, To = Untagged>(
  a: QuatLike<From, To>,
  b: QuatLike<NoInfer<From>, NoInfer<To>>,
  t: number,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function slerp(a: Numbers, b: Numbers, t: number, out: Four = [0, 0, 0, 0]): Four {
  const ax = a[0];
  const ay = a[1];
  const az = a[2];
  const aw = a[3];
  const cosine = ax * b[0] + ay * b[1] + az * b[2] + aw * b[3];
  // The part of b across a. Its length keeps the angle's digits where acos of the cosine would lose half of them.
  const x = b[0] - cosine * ax;
  const y = b[1] - cosine * ay;
  const z = b[2] - cosine * az;
  const w = b[3] - cosine * aw;
  const sine = Math.sqrt(x * x + y * y + z * z + w * w);
  // The quotient has the sign of the cosine, which is what picks the short way.
  const angle = sine === 0 ? 0 : t * Math.atan(sine / cosine);
  const sin = Math.sin(angle);
  const along = Math.abs(angle) < 1 ? Math.sqrt(1 - sin * sin) : Math.cos(angle);
  const across = sine === 0 ? 0 : sin / sine;
  out[0] = along * ax + across * x;
  out[1] = along * ay + across * y;
  out[2] = along * az + across * z;
  out[3] = along * aw + across * w;
  return out;
}
