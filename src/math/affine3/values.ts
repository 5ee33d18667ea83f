import type { Untagged } from '../../types/tags.js';
import type { Affine3, Affine3Like } from '../../types/transforms.js';
import type { Twelve, WritableArray } from '../../types/tuples.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** The transform that changes nothing. */
export function identity(out: Affine3 = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Affine3 {
  for (let index = 0; index < 12; index++) out[index] = index % 4 === 0 ? 1 : 0;
  return out;
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(m: Affine3Like<From, To>): Affine3<From, To> {
  return copy(m, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
}

/** Writes the numbers of `m` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  m: Affine3Like<From, To>,
  out: NoInfer<Affine3<From, To>>,
): Affine3<From, To>;
export function copy(m: Numbers, out: Twelve): Twelve {
  for (let index = 0; index < 12; index++) out[index] = m[index];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<From = Untagged, To = Untagged>(
  a: Affine3Like<From, To>,
  b: Affine3Like<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 12, tolerance);
}

/** The transform whose 12 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(
  array: ArrayLike<number>,
  offset = 0,
  out: Affine3 = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
): Affine3 {
  checkLoad('affine3.load', array, offset, 12);
  for (let index = 0; index < 12; index++) out[index] = array[offset + index];
  return out;
}

/**
 * Writes the 12 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(m: Affine3Like, array: Target, offset?: number): Target;
export function store(m: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('affine3.store', array, offset, 12);
  for (let index = 0; index < 12; index++) array[offset + index] = m[index];
  return array;
}
