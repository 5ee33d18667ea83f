import type { Untagged } from '../../types/tags.js';
import type { DualQuatLike } from '../../types/transforms.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { rotate } from '../quat/algebra.js';
import type { Numbers } from '../support/numbers.js';
import { add } from '../vec3/arithmetic.js';
import { toTranslation } from './convert.js';

const offset: Three = [0, 0, 0];

/** Where `q` carries a point. `q` must be normalized, which is not checked. */
export function transformPoint<From = Untagged, To = Untagged, Kind extends 'point' = Untagged>(
  q: DualQuatLike<From, To>,
  point: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformPoint(q: Numbers, point: Numbers, out: Three = [0, 0, 0]): Three {
  return add(rotate(q, point, out), toTranslation(q, offset), out);
}

/** A direction under `q`: turned, but not moved. A rigid motion does the same to normals. */
export function transformDirection<From = Untagged, To = Untagged, Kind extends 'direction' | 'normal' = Untagged>(
  q: DualQuatLike<From, To>,
  direction: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformDirection(q: Numbers, direction: Numbers, out: Three = [0, 0, 0]): Three {
  return rotate(q, direction, out);
}
