import type { Untagged } from '../../types/tags.js';
import type { Four, WritableArray } from '../../types/tuples.js';
import type { Vec4, Vec4Like } from '../../types/vectors.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** A new vector. What is left out is zero. */
export function create(x = 0, y = 0, z = 0, w = 0): Vec4 {
  return [x, y, z, w];
}

/** A new plain array with the same numbers and tags. */
export function clone<Space = Untagged, Kind = Untagged>(v: Vec4Like<Space, Kind>): Vec4<Space, Kind> {
  return copy(v, [0, 0, 0, 0]);
}

/** Writes the numbers of `v` over those of `out`, and returns `out`. */
export function copy<Space = Untagged, Kind = Untagged>(
  v: Vec4Like<Space, Kind>,
  out: NoInfer<Vec4<Space, Kind>>,
): Vec4<Space, Kind>;
export function copy(v: Numbers, out: Four): Four {
  out[0] = v[0];
  out[1] = v[1];
  out[2] = v[2];
  out[3] = v[3];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<Space = Untagged>(a: Vec4Like<Space>, b: Vec4Like<NoInfer<Space>>, tolerance?: number): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 4, tolerance);
}

/** The vector whose 4 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Vec4 = [0, 0, 0, 0]): Vec4 {
  checkLoad('vec4.load', array, offset, 4);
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
export function store<Target extends WritableArray>(v: Vec4Like, array: Target, offset?: number): Target;
export function store(v: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('vec4.store', array, offset, 4);
  array[offset] = v[0];
  array[offset + 1] = v[1];
  array[offset + 2] = v[2];
  array[offset + 3] = v[3];
  return array;
}
