import type { Untagged } from '../../types/tags.js';
import type { Mat2Like } from '../../types/transforms.js';
import type { Two } from '../../types/tuples.js';
import type { Vec2, Vec2Like } from '../../types/vectors.js';
import type { Numbers } from '../support/numbers.js';

/** `m·v`, with `v` as a column. */
export function transform<From = Untagged, To = Untagged, Kind = Untagged>(
  m: Mat2Like<From, To>,
  v: Vec2Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec2<To, Kind>>,
): Vec2<NoInfer<To>, NoInfer<Kind>>;
export function transform(m: Numbers, v: Numbers, out: Two = [0, 0]): Two {
  const x = v[0];
  const y = v[1];
  out[0] = m[0] * x + m[2] * y;
  out[1] = m[1] * x + m[3] * y;
  return out;
}
