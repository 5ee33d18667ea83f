import type { Untagged } from '../../types/tags.js';
import type { Affine3Like } from '../../types/transforms.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { transform } from '../mat3/transform.js';
import type { Numbers } from '../support/numbers.js';

/** Where `m` carries a point. */
export function transformPoint<From = Untagged, To = Untagged, Kind extends 'point' = Untagged>(
  m: Affine3Like<From, To>,
  point: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformPoint(m: Numbers, point: Numbers, out: Three = [0, 0, 0]): Three {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  out[0] = m[0] * x + m[3] * y + m[6] * z + m[9];
  out[1] = m[1] * x + m[4] * y + m[7] * z + m[10];
  out[2] = m[2] * x + m[5] * y + m[8] * z + m[11];
  return out;
}

/** An offset under `m`: turned and scaled, but neither moved nor normalized. */
export function transformDirection<From = Untagged, To = Untagged, Kind extends 'direction' = Untagged>(
  m: Affine3Like<From, To>,
  direction: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformDirection(m: Numbers, direction: Numbers, out: Three = [0, 0, 0]): Three {
  return transform(m, direction, out);
}
