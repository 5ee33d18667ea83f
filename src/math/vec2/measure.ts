import type { Untagged } from '../../types/tags.js';
import type { Two } from '../../types/tuples.js';
import type { Vec2, Vec2Like } from '../../types/vectors.js';
import { extremeLength, isSafeSquare, type Numbers, normalizeExtreme } from '../support/numbers.js';

/** The dot product, `|a|·|b|·cos θ`. */
export function dot<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>): number;
export function dot(a: Numbers, b: Numbers): number {
  return a[0] * b[0] + a[1] * b[1];
}

/** `v·v`, for comparing lengths without a square root. */
export function lengthSquared(v: Vec2Like): number;
export function lengthSquared(v: Numbers): number {
  return v[0] * v[0] + v[1] * v[1];
}

/** The Euclidean length, at any finite size. */
export function length(v: Vec2Like): number;
export function length(v: Numbers): number {
  const x = v[0];
  const y = v[1];
  const square = x * x + y * y;
  return isSafeSquare(square) ? Math.sqrt(square) : extremeLength(x, y, 0, 0);
}

/** The square of `distance`, for comparing distances without a square root. */
export function distanceSquared<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>): number;
export function distanceSquared(a: Numbers, b: Numbers): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  return x * x + y * y;
}

/** The length of `a − b`, at any finite size. */
export function distance<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>): number;
export function distance(a: Numbers, b: Numbers): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const square = x * x + y * y;
  return isSafeSquare(square) ? Math.sqrt(square) : extremeLength(x, y, 0, 0);
}

/** `v` at unit length, from any finite size. A zero vector stays zero. */
export function normalize<Space = Untagged, Kind = Untagged>(
  v: Vec2Like<Space, Kind>,
  out?: NoInfer<Vec2<Space, Kind>>,
): Vec2<NoInfer<Space>, NoInfer<Kind>>;
export function normalize(v: Numbers, out: Two = [0, 0]): Two {
  const x = v[0];
  const y = v[1];
  const square = x * x + y * y;
  if (!isSafeSquare(square)) return normalizeExtreme(v, 2, out);
  const size = Math.sqrt(square);
  out[0] = x / size;
  out[1] = y / size;
  return out;
}
