import type { Untagged } from '../../types/tags.js';
import type { DualQuat, DualQuatLike } from '../../types/transforms.js';
import type { Eight, WritableArray } from '../../types/tuples.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** The motion that changes nothing. */
export function identity(out: DualQuat = [0, 0, 0, 0, 0, 0, 0, 0]): DualQuat {
  for (let index = 0; index < 8; index++) out[index] = index === 3 ? 1 : 0;
  return out;
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(q: DualQuatLike<From, To>): DualQuat<From, To> {
  return copy(q, [0, 0, 0, 0, 0, 0, 0, 0]);
}

/** Writes the numbers of `q` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  q: DualQuatLike<From, To>,
  out: NoInfer<DualQuat<From, To>>,
): DualQuat<From, To>;
export function copy(q: Numbers, out: Eight): Eight {
  for (let index = 0; index < 8; index++) out[index] = q[index];
  return out;
}

/** Whether `a` is `b` or `−b`, which is the same motion, to within `tolerance` times their largest element. */
export function equals<From = Untagged, To = Untagged>(
  a: DualQuatLike<From, To>,
  b: DualQuatLike<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 8, tolerance) || agree(a, b, 8, tolerance, -1);
}

/** The motion whose 8 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: DualQuat = [0, 0, 0, 0, 0, 0, 0, 0]): DualQuat {
  checkLoad('dualQuat.load', array, offset, 8);
  for (let index = 0; index < 8; index++) out[index] = array[offset + index];
  return out;
}

/**
 * Writes the 8 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(q: DualQuatLike, array: Target, offset?: number): Target;
export function store(q: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('dualQuat.store', array, offset, 8);
  for (let index = 0; index < 8; index++) array[offset + index] = q[index];
  return array;
}
