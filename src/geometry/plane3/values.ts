import { agree, type Numbers } from '../../math/support/numbers.js';
import { checkLoad, checkStore } from '../../math/support/spans.js';
import * as vec4 from '../../math/vec4/values.js';
import type { Plane, PlaneLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Four, WritableArray } from '../../types/tuples.js';

/** A new plain array with the same numbers and tags. */
export function clone<Space = Untagged>(plane: PlaneLike<Space>): Plane<Space> {
  return copy(plane, [0, 0, 0, 0]);
}

/** Writes the numbers of `plane` over those of `out`, and returns `out`. */
export function copy<Space = Untagged>(plane: PlaneLike<Space>, out: NoInfer<Plane<Space>>): Plane<Space>;
export function copy(plane: Numbers, out: Four): Four {
  return vec4.copy(plane, out);
}

/**
 * Whether no number differs by more than `tolerance` times the largest of either. The numbers are compared as they
 * stand: a plane does not equal its `negate`, nor a multiple of itself.
 */
export function equals<Space = Untagged>(
  a: PlaneLike<Space>,
  b: PlaneLike<NoInfer<Space>>,
  tolerance = 1e-12,
): boolean {
  return agree(a, b, 4, tolerance);
}

/** The plane whose 4 numbers start at `offset` in any array. Throws a `RangeError` if they are not all there. */
export function load(array: ArrayLike<number>, offset?: number, out?: Plane): Plane;
export function load(array: Numbers, offset = 0, out?: Four): Four {
  checkLoad('plane3.load', array, offset, 4);
  return vec4.load(array, offset, out);
}

/** Writes the 4 numbers at `offset`, and returns `array`. Throws a `RangeError` if they cannot fit. */
export function store<Target extends WritableArray>(plane: PlaneLike, array: Target, offset = 0): Target {
  checkStore('plane3.store', array, offset, 4);
  return vec4.store(plane as Numbers, array, offset);
}
