import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four, WritableArray } from '../../types/tuples.js';
import type { Vec4Like } from '../../types/vectors.js';
import { blank4 } from '../support/blank.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** The rotation that does not turn: `[0, 0, 0, 1]`. */
export function identity(out: Quat = blank4()): Quat {
  out[0] = 0;
  out[1] = 0;
  out[2] = 0;
  out[3] = 1;
  return out;
}

/** A new plain array with the same numbers and tags. */
export function clone<From = Untagged, To = Untagged>(q: QuatLike<From, To>): Quat<From, To> {
  return copy(q, [0, 0, 0, 0]);
}

/** Writes the numbers of `q` over those of `out`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  out: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function copy(q: Numbers, out: Four): Four {
  out[0] = q[0];
  out[1] = q[1];
  out[2] = q[2];
  out[3] = q[3];
  return out;
}

/** Whether `a` is `b` or `−b`, which is the same rotation, to within `tolerance` times their largest element. */
export function equals<From = Untagged, To = Untagged>(
  a: QuatLike<From, To>,
  b: QuatLike<NoInfer<From>, NoInfer<To>>,
  tolerance?: number,
): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 4, tolerance) || agree(a, b, 4, tolerance, -1);
}

/** The quaternion whose 4 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Quat = blank4()): Quat {
  checkLoad('quat.load', array, offset, 4);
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
export function store<Target extends WritableArray>(q: QuatLike, array: Target, offset?: number): Target;
export function store(q: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('quat.store', array, offset, 4);
  array[offset] = q[0];
  array[offset + 1] = q[1];
  array[offset + 2] = q[2];
  array[offset + 3] = q[3];
  return array;
}

/** The quaternion that is written with `w` first, as in Blender, Eigen, COLMAP and ODE. */
export function fromWxyz(wxyz: Vec4Like, out?: Quat): Quat;
export function fromWxyz(wxyz: Numbers, out: Four = blank4()): Four {
  const w = wxyz[0];
  out[0] = wxyz[1];
  out[1] = wxyz[2];
  out[2] = wxyz[3];
  out[3] = w;
  return out;
}

/** The four numbers with `w` first: the reverse of `fromWxyz`. */
export function toWxyz(
  q: QuatLike,
  out?: [w: number, x: number, y: number, z: number],
): [w: number, x: number, y: number, z: number];
export function toWxyz(q: Numbers, out: Four = blank4()): Four {
  const x = q[0];
  const y = q[1];
  const z = q[2];
  const w = q[3];
  out[0] = w;
  out[1] = x;
  out[2] = y;
  out[3] = z;
  return out;
}
