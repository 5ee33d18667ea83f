/** What a function's body sees of an input: its numbers, without the tags. */
export type Numbers = ArrayLike<number>;

/** A difference this small, against the numbers that it came from, is taken for their rounding error. */
export const ROUNDING = 1e-14;

/** Whether a sum of squares neither overflowed nor lost digits to underflow. */
export function isSafeSquare(square: number): boolean {
  return square > 1e-290 && square < 1e290;
}

/** The largest size among the first `count` numbers. */
export function largest(values: Numbers, count: number): number {
  let size = 0;
  for (let index = 0; index < count; index++) size = Math.max(size, Math.abs(values[index]));
  return size;
}

/** Whether `a` and `sign·b` differ nowhere by more than `tolerance` times their largest finite element. */
export function agree(a: Numbers, b: Numbers, count: number, tolerance: number, sign = 1): boolean {
  let size = 0;
  let gap = 0;
  for (let index = 0; index < count; index++) {
    const elementSize = Math.max(Math.abs(a[index]), Math.abs(b[index]));
    if (elementSize < Infinity) size = Math.max(size, elementSize);
    if (a[index] !== sign * b[index]) gap = Math.max(gap, Math.abs(a[index] - sign * b[index]));
  }
  return gap === 0 || gap <= tolerance * size;
}

/** The length of a vector whose squares cannot be summed. `Math.hypot` would do, but engines round it as they please. */
export function extremeLength(x: number, y: number, z: number, w: number): number {
  const size = Math.max(Math.abs(x), Math.abs(y), Math.abs(z), Math.abs(w));
  if (size === 0 || size === Infinity) return size;
  const a = x / size;
  const b = y / size;
  const c = z / size;
  const d = w / size;
  return size * Math.sqrt(a * a + b * b + c * c + d * d);
}

/** Writes `v` at unit length, for a vector so long or short that its squares cannot be summed. Zero stays zero. */
export function normalizeExtreme<Out extends number[]>(v: Numbers, count: number, out: Out): Out {
  const size = largest(v, count) || 1;
  let square = 0;
  for (let index = 0; index < count; index++) square += (v[index] / size) * (v[index] / size);
  const length = Math.sqrt(square) || 1;
  for (let index = 0; index < count; index++) out[index] = v[index] / size / length;
  return out;
}

/** A list of `count` items, each made from its index. */
export function listOf<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
