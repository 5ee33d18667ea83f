import type { Untagged } from '../../types/tags.js';
import type { Three, WritableArray } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { blank3 } from '../support/blank.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** A new vector. What is left out is zero. */
export function create(x = 0, y = 0, z = 0): Vec3 {
  return [x, y, z];
}

/** A new plain array with the same numbers and tags. */
export function clone<Space = Untagged, Kind = Untagged>(v: Vec3Like<Space, Kind>): Vec3<Space, Kind> {
  return copy(v, [0, 0, 0]);
}

/** Writes the numbers of `v` over those of `out`, and returns `out`. */
export function copy<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  out: NoInfer<Vec3<Space, Kind>>,
): Vec3<Space, Kind>;
export function copy(v: Numbers, out: Three): Three {
  out[0] = v[0];
  out[1] = v[1];
  out[2] = v[2];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<Space = Untagged>(a: Vec3Like<Space>, b: Vec3Like<NoInfer<Space>>, tolerance?: number): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 3, tolerance);
}

/** The vector whose 3 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Vec3 = blank3()): Vec3 {
  checkLoad('vec3.load', array, offset, 3);
  out[0] = array[offset];
  out[1] = array[offset + 1];
  out[2] = array[offset + 2];
  return out;
}

/**
 * Writes the 3 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(v: Vec3Like, array: Target, offset?: number): Target;
export function store(v: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('vec3.store', array, offset, 3);
  array[offset] = v[0];
  array[offset + 1] = v[1];
  array[offset + 2] = v[2];
  return array;
}
