import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import { blank4 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { length } from '../vec3/measure.js';
import { conjugate, dot, multiply, normalize } from './algebra.js';
import { slerp } from './slerp.js';
import { copy } from './values.js';

const relative: Four = [0, 0, 0, 0];

/** The angle of the shortest turn from one rotation to the other, 0 to π, to full accuracy however close they are. */
export function angleBetween<From = Untagged, To = Untagged>(
  a: QuatLike<From, To>,
  b: QuatLike<NoInfer<From>, NoInfer<To>>,
): number;
export function angleBetween(a: Numbers, b: Numbers): number {
  multiply(conjugate(a, relative), b, relative);
  return 2 * Math.atan2(length(relative as Numbers), Math.abs(relative[3]));
}

/** A normalized straight blend, the short way. It follows the path of `slerp` for less work, but is faster in the middle. */
export function nlerp<From = Untagged, To = Untagged>(
  a: QuatLike<From, To>,
  b: QuatLike<NoInfer<From>, NoInfer<To>>,
  t: number,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function nlerp(a: Numbers, b: Numbers, t: number, out: Four = blank4()): Four {
  const weight = dot(a, b) < 0 ? -t : t;
  for (let index = 0; index < 4; index++) out[index] = a[index] * (1 - t) + b[index] * weight;
  return normalize(out, out);
}

/** `a` turned towards `b` by at most `maxAngle`: exactly `b` once that is enough. A negative angle turns away. */
export function rotateTowards<From = Untagged, To = Untagged>(
  a: QuatLike<From, To>,
  b: QuatLike<NoInfer<From>, NoInfer<To>>,
  maxAngle: number,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function rotateTowards(a: Numbers, b: Numbers, maxAngle: number, out: Four = blank4()): Four {
  const angle = angleBetween(a, b);
  return angle <= Math.max(maxAngle, 0) ? copy(b, out) : slerp(a, b, maxAngle / angle, out);
}
