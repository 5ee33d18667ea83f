import type { Untagged } from '../../types/tags.js';
import type { Four } from '../../types/tuples.js';
import type { Vec4, Vec4Like } from '../../types/vectors.js';
import { extremeLength, isSafeSquare, type Numbers, normalizeExtreme } from '../support/numbers.js';

/** The dot product, `|a|·|b|·cos θ`. */
export function dot<Space = Untagged>(a: Vec4Like<Space>, b: Vec4Like<NoInfer<Space>>): number;
export function dot(a: Numbers, b: Numbers): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/** `v·v`, for comparing lengths without a square root. */
export function lengthSquared(v: Vec4Like): number;
export function lengthSquared(v: Numbers): number {
  return v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3];
}

/** The Euclidean length, at any finite size. */
export function length(v: Vec4Like): number;
export function length(v: Numbers): number {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  const w = v[3];
  const square = x * x + y * y + z * z + w * w;
  return isSafeSquare(square) ? Math.sqrt(square) : extremeLength(x, y, z, w);
}

/** The square of `distance`, for comparing distances without a square root. */
export function distanceSquared<Space = Untagged>(a: Vec4Like<Space>, b: Vec4Like<NoInfer<Space>>): number;
export function distanceSquared(a: Numbers, b: Numbers): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  const w = a[3] - b[3];
  return x * x + y * y + z * z + w * w;
}

/** The length of `a − b`, at any finite size. */
export function distance<Space = Untagged>(a: Vec4Like<Space>, b: Vec4Like<NoInfer<Space>>): number;
export function distance(a: Numbers, b: Numbers): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  const w = a[3] - b[3];
  const square = x * x + y * y + z * z + w * w;
  return isSafeSquare(square) ? Math.sqrt(square) : extremeLength(x, y, z, w);
}

/** `v` at unit length, from any finite size. A zero vector stays zero. */
export function normalize<Space = Untagged, Kind = Untagged>(
  v: Vec4Like<Space, Kind>,
  out?: NoInfer<Vec4<Space, Kind>>,
): Vec4<NoInfer<Space>, NoInfer<Kind>>;
export function normalize(v: Numbers, out: Four = [0, 0, 0, 0]): Four {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  const w = v[3];
  const square = x * x + y * y + z * z + w * w;
  if (!isSafeSquare(square)) return normalizeExtreme(v, 4, out);
  const size = Math.sqrt(square);
  out[0] = x / size;
  out[1] = y / size;
  out[2] = z / size;
  out[3] = w / size;
  return out;
}
