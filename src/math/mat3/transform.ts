import type { Untagged } from '../../types/tags.js';
import type { Mat3Like } from '../../types/transforms.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import type { Numbers } from '../support/numbers.js';

/** `m·v`, with `v` as a column. */
export function transform<From = Untagged, To = Untagged, Kind = Untagged>(
  m: Mat3Like<From, To>,
  v: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transform(m: Numbers, v: Numbers, out: Three = [0, 0, 0]): Three {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  out[0] = m[0] * x + m[3] * y + m[6] * z;
  out[1] = m[1] * x + m[4] * y + m[7] * z;
  out[2] = m[2] * x + m[5] * y + m[8] * z;
  return out;
}
