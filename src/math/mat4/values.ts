import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen, WritableArray } from '../../types/tuples.js';
import { blank16 } from '../support/blank.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';
import { setAffine } from './set.js';

/** The matrix that changes nothing. */
export function identity(out: Mat4 = blank16()): Mat4 {
  return setAffine(out, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(m: Mat4Like<From, To>): Mat4<From, To> {
  return copy(m, blank16());
}

/** Writes the numbers of `m` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function copy(m: Numbers, out: Sixteen): Sixteen {
  out[0] = m[0];
  out[1] = m[1];
  out[2] = m[2];
  out[3] = m[3];
  out[4] = m[4];
  out[5] = m[5];
  out[6] = m[6];
  out[7] = m[7];
  out[8] = m[8];
  out[9] = m[9];
  out[10] = m[10];
  out[11] = m[11];
  out[12] = m[12];
  out[13] = m[13];
  out[14] = m[14];
  out[15] = m[15];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<From = Untagged, To = Untagged>(
  a: Mat4Like<From, To>,
  b: Mat4Like<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 16, tolerance);
}

/** The matrix whose 16 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Mat4 = blank16()): Mat4 {
  checkLoad('mat4.load', array, offset, 16);
  out[0] = array[offset];
  out[1] = array[offset + 1];
  out[2] = array[offset + 2];
  out[3] = array[offset + 3];
  out[4] = array[offset + 4];
  out[5] = array[offset + 5];
  out[6] = array[offset + 6];
  out[7] = array[offset + 7];
  out[8] = array[offset + 8];
  out[9] = array[offset + 9];
  out[10] = array[offset + 10];
  out[11] = array[offset + 11];
  out[12] = array[offset + 12];
  out[13] = array[offset + 13];
  out[14] = array[offset + 14];
  out[15] = array[offset + 15];
  return out;
}

/**
 * Writes the 16 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(m: Mat4Like, array: Target, offset?: number): Target;
export function store(m: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('mat4.store', array, offset, 16);
  array[offset] = m[0];
  array[offset + 1] = m[1];
  array[offset + 2] = m[2];
  array[offset + 3] = m[3];
  array[offset + 4] = m[4];
  array[offset + 5] = m[5];
  array[offset + 6] = m[6];
  array[offset + 7] = m[7];
  array[offset + 8] = m[8];
  array[offset + 9] = m[9];
  array[offset + 10] = m[10];
  array[offset + 11] = m[11];
  array[offset + 12] = m[12];
  array[offset + 13] = m[13];
  array[offset + 14] = m[14];
  array[offset + 15] = m[15];
  return array;
}
