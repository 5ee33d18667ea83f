import type { Untagged } from '../../types/tags.js';
import type { Mat2, Mat2Like } from '../../types/transforms.js';
import type { Four, WritableArray } from '../../types/tuples.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** The matrix that changes nothing. */
export function identity(out: Mat2 = [0, 0, 0, 0]): Mat2 {
  out[0] = 1;
  out[1] = 0;
  out[2] = 0;
  out[3] = 1;
  return out;
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(m: Mat2Like<From, To>): Mat2<From, To> {
  return copy(m, [0, 0, 0, 0]);
}

/** Writes the numbers of `m` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  m: Mat2Like<From, To>,
  out: NoInfer<Mat2<From, To>>,
): Mat2<From, To>;
export function copy(m: Numbers, out: Four): Four {
  out[0] = m[0];
  out[1] = m[1];
  out[2] = m[2];
  out[3] = m[3];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<From = Untagged, To = Untagged>(
  a: Mat2Like<From, To>,
  b: Mat2Like<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 4, tolerance);
}

/** The matrix whose 4 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Mat2 = [0, 0, 0, 0]): Mat2 {
  checkLoad('mat2.load', array, offset, 4);
  out[0] = array[offset];
  out[1] = array[offset + 1];
  out[2] = array[offset + 2];
  out[3] = array[offset + 3];
  return out;
}

/**
 * Writes the 4 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(m: Mat2Like, array: Target, offset?: number): Target;
export function store(m: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('mat2.store', array, offset, 4);
  array[offset] = m[0];
  array[offset + 1] = m[1];
  array[offset + 2] = m[2];
  array[offset + 3] = m[3];
  return array;
}
