import type { Untagged } from '../../types/tags.js';
import type { Affine2Like } from '../../types/transforms.js';
import type { Two } from '../../types/tuples.js';
import type { Vec2, Vec2Like } from '../../types/vectors.js';
import type { Numbers } from '../support/numbers.js';

/** Where `m` carries a point. */
export function transformPoint<From = Untagged, To = Untagged, Kind extends 'point' = Untagged>(
  m: Affine2Like<From, To>,
  point: Vec2Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec2<To, Kind>>,
): Vec2<NoInfer<To>, NoInfer<Kind>>;
export function transformPoint(m: Numbers, point: Numbers, out: Two = [0, 0]): Two {
  const x = point[0];
  const y = point[1];
  out[0] = m[0] * x + m[2] * y + m[4];
  out[1] = m[1] * x + m[3] * y + m[5];
  return out;
}

/** An offset under `m`: turned and scaled, but neither moved nor normalized. */
export function transformDirection<From = Untagged, To = Untagged, Kind extends 'direction' = Untagged>(
  m: Affine2Like<From, To>,
  direction: Vec2Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec2<To, Kind>>,
): Vec2<NoInfer<To>, NoInfer<Kind>>;
export function transformDirection(m: Numbers, direction: Numbers, out: Two = [0, 0]): Two {
  const x = direction[0];
  const y = direction[1];
  out[0] = m[0] * x + m[2] * y;
  out[1] = m[1] * x + m[3] * y;
  return out;
}
