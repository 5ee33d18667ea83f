import type { Addend, Difference, Subtrahend, Sum } from '../../types/kinds.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { blank3 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';

/** `a + b`. A point plus a direction is a point; the compiler refuses the sum of two points. */
export function add<Space = Untagged, A = Untagged, B extends Addend<A> = Untagged>(
  a: Vec3Like<Space, A>,
  b: Vec3Like<NoInfer<Space>, B>,
  out?: NoInfer<Vec3<Space, Sum<A, B>>>,
): Vec3<NoInfer<Space>, NoInfer<Sum<A, B>>>;
export function add(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  out[0] = a[0] + b[0];
  out[1] = a[1] + b[1];
  out[2] = a[2] + b[2];
  return out;
}

/** `a − b`, the offset from `b` to `a`. The difference of two points is a direction. */
export function subtract<Space = Untagged, A = Untagged, B extends Subtrahend<A> = Untagged>(
  a: Vec3Like<Space, A>,
  b: Vec3Like<NoInfer<Space>, B>,
  out?: NoInfer<Vec3<Space, Difference<A, B>>>,
): Vec3<NoInfer<Space>, NoInfer<Difference<A, B>>>;
export function subtract(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  out[0] = a[0] - b[0];
  out[1] = a[1] - b[1];
  out[2] = a[2] - b[2];
  return out;
}

/** `a + b·factor`: a step from `a` along `b`. */
export function addScaled<Space = Untagged, A = Untagged, B extends Addend<A> = Untagged>(
  a: Vec3Like<Space, A>,
  b: Vec3Like<NoInfer<Space>, B>,
  factor: number,
  out?: NoInfer<Vec3<Space, Sum<A, B>>>,
): Vec3<NoInfer<Space>, NoInfer<Sum<A, B>>>;
export function addScaled(a: Numbers, b: Numbers, factor: number, out: Three = blank3()): Three {
  out[0] = a[0] + b[0] * factor;
  out[1] = a[1] + b[1] * factor;
  out[2] = a[2] + b[2] * factor;
  return out;
}

/** The product, element by element. */
export function multiply<Space = Untagged, Kind = Untagged>(
  a: Vec3Like<Space, Kind>,
  b: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function multiply(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  out[0] = a[0] * b[0];
  out[1] = a[1] * b[1];
  out[2] = a[2] * b[2];
  return out;
}

/** The quotient, element by element. A division by zero follows IEEE 754. */
export function divide<Space = Untagged, Kind = Untagged>(
  a: Vec3Like<Space, Kind>,
  b: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function divide(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  out[0] = a[0] / b[0];
  out[1] = a[1] / b[1];
  out[2] = a[2] / b[2];
  return out;
}

/** Adds one number to every element. */
export function addScalar<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  scalar: number,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function addScalar(v: Numbers, scalar: number, out: Three = blank3()): Three {
  out[0] = v[0] + scalar;
  out[1] = v[1] + scalar;
  out[2] = v[2] + scalar;
  return out;
}

/** Takes one number from every element. */
export function subtractScalar<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  scalar: number,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function subtractScalar(v: Numbers, scalar: number, out: Three = blank3()): Three {
  out[0] = v[0] - scalar;
  out[1] = v[1] - scalar;
  out[2] = v[2] - scalar;
  return out;
}

/** Multiplies every element by one number. */
export function multiplyScalar<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  scalar: number,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function multiplyScalar(v: Numbers, scalar: number, out: Three = blank3()): Three {
  out[0] = v[0] * scalar;
  out[1] = v[1] * scalar;
  out[2] = v[2] * scalar;
  return out;
}

/** Divides every element by one number. A division by zero follows IEEE 754. */
export function divideScalar<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  scalar: number,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function divideScalar(v: Numbers, scalar: number, out: Three = blank3()): Three {
  out[0] = v[0] / scalar;
  out[1] = v[1] / scalar;
  out[2] = v[2] / scalar;
  return out;
}

/** `−v`. A zero stays `0`, not `-0`, so that the result compares equal to a literal. */
export function negate<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function negate(v: Numbers, out: Three = blank3()): Three {
  out[0] = 0 - v[0];
  out[1] = 0 - v[1];
  out[2] = 0 - v[2];
  return out;
}

/** The blend `a + (b − a)·t`: exactly `a` at 0 and exactly `b` at 1. `t` is not clamped. */
export function lerp<Space = Untagged, Kind = Untagged>(
  a: Vec3Like<Space, Kind>,
  b: Vec3Like<NoInfer<Space>, NoInfer<Kind>>,
  t: number,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function lerp(a: Numbers, b: Numbers, t: number, out: Three = blank3()): Three {
  // Measured from the nearer end, because `a + (b − a)` need not round to `b`.
  const end = t < 0.5 ? a : b;
  const step = t < 0.5 ? t : t - 1;
  out[0] = end[0] + (b[0] - a[0]) * step;
  out[1] = end[1] + (b[1] - a[1]) * step;
  out[2] = end[2] + (b[2] - a[2]) * step;
  return out;
}

/** The lesser of each pair of elements. */
export function min<Space = Untagged, Kind = Untagged>(
  a: Vec3Like<Space, Kind>,
  b: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function min(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  out[0] = Math.min(a[0], b[0]);
  out[1] = Math.min(a[1], b[1]);
  out[2] = Math.min(a[2], b[2]);
  return out;
}

/** The greater of each pair of elements. */
export function max<Space = Untagged, Kind = Untagged>(
  a: Vec3Like<Space, Kind>,
  b: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function max(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  out[0] = Math.max(a[0], b[0]);
  out[1] = Math.max(a[1], b[1]);
  out[2] = Math.max(a[2], b[2]);
  return out;
}

/** Each element held between those of `low` and `high`. Where the two cross, `high` wins. */
export function clamp<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  low: Vec3Like<NoInfer<Space>>,
  high: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function clamp(v: Numbers, low: Numbers, high: Numbers, out: Three = blank3()): Three {
  out[0] = Math.min(Math.max(v[0], low[0]), high[0]);
  out[1] = Math.min(Math.max(v[1], low[1]), high[1]);
  out[2] = Math.min(Math.max(v[2], low[2]), high[2]);
  return out;
}
