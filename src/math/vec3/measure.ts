import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { blank3 } from '../support/blank.js';
import { extremeLength, isSafeSquare, type Numbers, normalizeExtreme } from '../support/numbers.js';

/** The dot product, `|a|·|b|·cos θ`. */
export function dot<Space = Untagged>(a: Vec3Like<Space>, b: Vec3Like<NoInfer<Space>>): number;
export function dot(a: Numbers, b: Numbers): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** `v·v`, for comparing lengths without a square root. */
export function lengthSquared(v: Vec3Like): number;
export function lengthSquared(v: Numbers): number {
  return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

/** The Euclidean length, at any finite size. */
export function length(v: Vec3Like): number;
export function length(v: Numbers): number {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  const square = x * x + y * y + z * z;
  return isSafeSquare(square) ? Math.sqrt(square) : extremeLength(x, y, z, 0);
}

/** The square of `distance`, for comparing distances without a square root. */
export function distanceSquared<Space = Untagged>(a: Vec3Like<Space>, b: Vec3Like<NoInfer<Space>>): number;
export function distanceSquared(a: Numbers, b: Numbers): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return x * x + y * y + z * z;
}

/** The length of `a − b`, at any finite size. */
export function distance<Space = Untagged>(a: Vec3Like<Space>, b: Vec3Like<NoInfer<Space>>): number;
export function distance(a: Numbers, b: Numbers): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  const square = x * x + y * y + z * z;
  return isSafeSquare(square) ? Math.sqrt(square) : extremeLength(x, y, z, 0);
}

/** `v` at unit length, from any finite size. A zero vector stays zero. */
export function normalize<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function normalize(v: Numbers, out: Three = blank3()): Three {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  const square = x * x + y * y + z * z;
  // A product that is not zero also rules out a square that underflows.
  if (x * y * z === 0 || !(square < 1e290)) return normalizeByDivision(v, out);
  const scale = 1 / Math.sqrt(square);
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  return out;
}

/** Slower than a reciprocal, but an axis comes out exactly 1 long, and `[3, 4, 0]` as `[0.6, 0.8, 0]`. */
function normalizeByDivision(v: Numbers, out: Three): Three {
  const square = lengthSquared(v);
  if (!isSafeSquare(square)) return normalizeExtreme(v, 3, out);
  const size = Math.sqrt(square);
  out[0] = v[0] / size;
  out[1] = v[1] / size;
  out[2] = v[2] / size;
  return out;
}
