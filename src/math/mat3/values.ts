import type { Untagged } from '../../types/tags.js';
import type { Mat3, Mat3Like } from '../../types/transforms.js';
import type { Nine, WritableArray } from '../../types/tuples.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';
import { set } from './set.js';

/** The matrix that changes nothing. */
export function identity(out: Mat3 = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Mat3 {
  return set(out, 1, 0, 0, 0, 1, 0, 0, 0, 1);
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(m: Mat3Like<From, To>): Mat3<From, To> {
  return copy(m, [0, 0, 0, 0, 0, 0, 0, 0, 0]);
}

/** Writes the numbers of `m` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function copy(m: Numbers, out: Nine): Nine {
  for (let index = 0; index < 9; index++) out[index] = m[index];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<From = Untagged, To = Untagged>(
  a: Mat3Like<From, To>,
  b: Mat3Like<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 9, tolerance);
}

/** The matrix whose 9 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Mat3 = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Mat3 {
  checkLoad('mat3.load', array, offset, 9);
  for (let index = 0; index < 9; index++) out[index] = array[offset + index];
  return out;
}

/**
 * Writes the 9 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(m: Mat3Like, array: Target, offset?: number): Target;
export function store(m: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('mat3.store', array, offset, 9);
  for (let index = 0; index < 9; index++) array[offset + index] = m[index];
  return array;
}
