import { agree, type Numbers } from '../../math/support/numbers.js';
import { copy } from '../../math/vec3/values.js';
import type { Three } from '../../types/tuples.js';

// A box and a ray are each a pair of vectors.

const held: Three = [0, 0, 0];

/** Copies two vectors, even where the second is the array that takes the first. */
export function copyPair(first: Numbers, second: Numbers, outFirst: Three, outSecond: Three): void {
  copy(second, held);
  copy(first, outFirst);
  copy(held, outSecond);
}

/** Whether two vectors agree with two others, relative to the largest element of all four. */
export function pairsAgree(a: Numbers, b: Numbers, c: Numbers, d: Numbers, tolerance: number): boolean {
  return agree([a[0], a[1], a[2], b[0], b[1], b[2]], [c[0], c[1], c[2], d[0], d[1], d[2]], 6, tolerance);
}
