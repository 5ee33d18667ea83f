import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import type { Four, Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like, Vec4, Vec4Like } from '../../types/vectors.js';
import { blank3, blank4 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { normalize } from '../vec3/measure.js';

/** `m·v`, with `v` as a column. Nothing is divided by w. */
export function transform<From = Untagged, To = Untagged, Kind = Untagged>(
  m: Mat4Like<From, To>,
  v: Vec4Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec4<To, Kind>>,
): Vec4<NoInfer<To>, NoInfer<Kind>>;
export function transform(m: Numbers, v: Numbers, out: Four = blank4()): Four {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  const w = v[3];
  out[0] = m[0] * x + m[4] * y + m[8] * z + m[12] * w;
  out[1] = m[1] * x + m[5] * y + m[9] * z + m[13] * w;
  out[2] = m[2] * x + m[6] * y + m[10] * z + m[14] * w;
  out[3] = m[3] * x + m[7] * y + m[11] * z + m[15] * w;
  return out;
}

/** Where `m` carries a point, divided by w. A w of zero follows IEEE 754; `cameras.project` tells what is behind the eye. */
export function transformPoint<From = Untagged, To = Untagged, Kind extends 'point' = Untagged>(
  m: Mat4Like<From, To>,
  point: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformPoint(m: Numbers, point: Numbers, out: Three = blank3()): Three {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  const scale = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
  out[0] = (m[0] * x + m[4] * y + m[8] * z + m[12]) * scale;
  out[1] = (m[1] * x + m[5] * y + m[9] * z + m[13]) * scale;
  out[2] = (m[2] * x + m[6] * y + m[10] * z + m[14]) * scale;
  return out;
}

/** An offset under the 3 by 3 part of `m`: turned and scaled, but neither moved nor normalized. */
export function transformDirection<From = Untagged, To = Untagged, Kind extends 'direction' = Untagged>(
  m: Mat4Like<From, To>,
  direction: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformDirection(m: Numbers, direction: Numbers, out: Three = blank3()): Three {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  out[0] = m[0] * x + m[4] * y + m[8] * z;
  out[1] = m[1] * x + m[5] * y + m[9] * z;
  out[2] = m[2] * x + m[6] * y + m[10] * z;
  return out;
}

/**
 * A normal under the inverse transpose of the 3 by 3 part of `m`, at unit length. It stays on its side of the surface
 * under a mirror. A matrix that flattens gives the normal of the flattened surface, or zero if that has no area.
 */
export function transformNormal<From = Untagged, To = Untagged, Kind extends 'normal' = Untagged>(
  m: Mat4Like<From, To>,
  normal: Vec3Like<NoInfer<From>, Kind>,
  out?: NoInfer<Vec3<To, Kind>>,
): Vec3<NoInfer<To>, NoInfer<Kind>>;
export function transformNormal(m: Numbers, normal: Numbers, out: Three = blank3()): Three {
  // biome-ignore format: a column a line
  const xx = m[0], xy = m[1], xz = m[2],
        yx = m[4], yy = m[5], yz = m[6],
        zx = m[8], zy = m[9], zz = m[10];
  const x = normal[0];
  const y = normal[1];
  const z = normal[2];
  // Cofactors are the inverse transpose times the determinant, and exist where the inverse does not.
  const cx = yy * zz - yz * zy;
  const cy = yz * zx - yx * zz;
  const cz = yx * zy - yy * zx;
  const side = xx * cx + xy * cy + xz * cz < 0 ? -1 : 1;
  out[0] = 0 + side * (cx * x + (zy * xz - zz * xy) * y + (xy * yz - xz * yy) * z);
  out[1] = 0 + side * (cy * x + (zz * xx - zx * xz) * y + (xz * yx - xx * yz) * z);
  out[2] = 0 + side * (cz * x + (zx * xy - zy * xx) * y + (xx * yy - xy * yx) * z);
  return normalize(out, out);
}
