import type { Untagged } from '../../types/tags.js';
import type { Two, WritableArray } from '../../types/tuples.js';
import type { Vec2, Vec2Like } from '../../types/vectors.js';
import { agree, type Numbers } from '../support/numbers.js';
import { checkLoad, checkStore } from '../support/spans.js';

/** A new vector. What is left out is zero. */
export function create(x = 0, y = 0): Vec2 {
  return [x, y];
}

/** A new plain array with the same numbers and tags. */
export function clone<Space = Untagged, Kind = Untagged>(v: Vec2Like<Space, Kind>): Vec2<Space, Kind> {
  return copy(v, [0, 0]);
}

/** Writes the numbers of `v` over those of `out`, and returns `out`. */
export function copy<Space = Untagged, Kind = Untagged>(
  v: Vec2Like<Space, Kind>,
  out: NoInfer<Vec2<Space, Kind>>,
): Vec2<Space, Kind>;
export function copy(v: Numbers, out: Two): Two {
  out[0] = v[0];
  out[1] = v[1];
  return out;
}

/** Whether no element differs by more than `tolerance` times the largest element of either. NaN equals nothing. */
export function equals<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>, tolerance?: number): boolean;
export function equals(a: Numbers, b: Numbers, tolerance = 1e-12): boolean {
  return agree(a, b, 2, tolerance);
}

/** The vector whose 2 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Vec2 = [0, 0]): Vec2 {
  checkLoad('vec2.load', array, offset, 2);
  out[0] = array[offset];
  out[1] = array[offset + 1];
  return out;
}

/**
 * Writes the 2 numbers at `offset` in any array, and returns that array. A plain array grows at its end; a typed one
 * that is too short gets a `RangeError`.
 */
export function store<Target extends WritableArray>(v: Vec2Like, array: Target, offset?: number): Target;
export function store(v: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('vec2.store', array, offset, 2);
  array[offset] = v[0];
  array[offset + 1] = v[1];
  return array;
}
