import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import { blank4 } from '../support/blank.js';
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
export function slerp(a: Numbers, b: Numbers, t: number, out: Four = blank4()): Four {
  const product = a[0] * b[0] + a[1] * b[1] + (a[2] * b[2] + a[3] * b[3]);
  const cosine = Math.abs(product);
  if (!(cosine < 1 && t >= 0 && t <= 1)) return slerpAnywhere(a, b, t, out);
  // acos loses digits when the ends are close, but between them the weights then hardly depend on the angle.
  const scale = 1 / Math.sqrt((1 - cosine) * (1 + cosine));
  const angle = t * Math.acos(cosine);
  const sin = Math.sin(angle);
  const ofA = (angle < 1.2 ? Math.sqrt(1 - sin * sin) : Math.cos(angle)) - cosine * scale * sin;
  const ofB = sin * (product < 0 ? -scale : scale);
  out[0] = ofA * a[0] + ofB * b[0];
  out[1] = ofA * a[1] + ofB * b[1];
  out[2] = ofA * a[2] + ofB * b[2];
  out[3] = ofA * a[3] + ofB * b[3];
  return out;
}

/** The same at any `t`, which multiplies every error in the angle. */
function slerpAnywhere(a: Numbers, b: Numbers, t: number, out: Four): Four {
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
  const angle = sine === 0 ? 0 : t * Math.atan(sine / (cosine + 0));
  const along = Math.cos(angle);
  const across = sine === 0 ? 0 : Math.sin(angle) / sine;
  out[0] = along * ax + across * x;
  out[1] = along * ay + across * y;
  out[2] = along * az + across * z;
  out[3] = along * aw + across * w;
  return out;
}
