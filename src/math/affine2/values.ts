import type { Untagged } from '../../types/tags.js';
import type { Affine2, Affine2Like } from '../../types/transforms.js';
import type { Six, WritableArray } from '../../types/tuples.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';
import { set } from './set.js';

/** The transform that changes nothing. */
export function identity(out: Affine2 = [0, 0, 0, 0, 0, 0]): Affine2 {
  return set(out, 1, 0, 0, 1, 0, 0);
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(m: Affine2Like<From, To>): Affine2<From, To> {
  return copy(m, [0, 0, 0, 0, 0, 0]);
}

/** Writes the numbers of `m` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  m: Affine2Like<From, To>,
  out: NoInfer<Affine2<From, To>>,
): Affine2<From, To>;
export function copy(m: Numbers, out: Six): Six {
  for (let index = 0; index < 6; index++) out[index] = m[index];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<From = Untagged, To = Untagged>(
  a: Affine2Like<From, To>,
  b: Affine2Like<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 6, tolerance);
}

/** The transform whose 6 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Affine2 = [0, 0, 0, 0, 0, 0]): Affine2 {
  checkLoad('affine2.load', array, offset, 6);
  for (let index = 0; index < 6; index++) out[index] = array[offset + index];
  return out;
}

/**
 * Writes the 6 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(m: Affine2Like, array: Target, offset?: number): Target;
export function store(m: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('affine2.store', array, offset, 6);
  for (let index = 0; index < 6; index++) array[offset + index] = m[index];
  return array;
}
