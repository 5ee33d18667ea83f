import { agree } from '../../math/support/numbers.js';
import { checkLoad, checkStore } from '../../math/support/spans.js';
import * as vec3 from '../../math/vec3/values.js';
import type { Capsule, CapsuleLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { WritableArray } from '../../types/tuples.js';
import { copyPair } from '../support/pairs.js';

/** The capsule of no points: at the origin, of radius −1. It meets nothing. */
export function empty(out: Capsule = { start: [0, 0, 0], end: [0, 0, 0], radius: -1 }): Capsule {
  out.start.fill(0);
  out.end.fill(0);
  out.radius = -1;
  return out;
}

/** Whether the radius is negative. A segment, of radius 0, is not empty, nor is a capsule whose ends coincide. */
export function isEmpty(capsule: CapsuleLike): boolean {
  return capsule.radius < 0;
}

/** The capsule of the same points as a sphere: both its ends are at the centre. */
export function fromSphere<Space = Untagged>(
  sphere: SphereLike<Space>,
  out?: NoInfer<Capsule<Space>>,
): Capsule<NoInfer<Space>>;
export function fromSphere({ center, radius }: SphereLike, out: Capsule = empty()): Capsule {
  copyPair(center, center, out.start, out.end);
  out.radius = radius;
  return out;
}

/** A new capsule with the same numbers and tags, which shares no array with this one. */
export function clone<Space = Untagged>(capsule: CapsuleLike<Space>): Capsule<Space> {
  return copy(capsule, empty());
}

/** Writes the numbers of `capsule` into `out`, and returns `out`. */
export function copy<Space = Untagged>(capsule: CapsuleLike<Space>, out: NoInfer<Capsule<Space>>): Capsule<Space> {
  copyPair(capsule.start, capsule.end, out.start, out.end);
  out.radius = capsule.radius;
  return out;
}

/**
 * Whether no number differs by more than `tolerance` times the largest of either. A capsule equals itself with its ends
 * swapped, and all empty capsules are equal.
 */
export function equals<Space = Untagged>(
  a: CapsuleLike<Space>,
  b: CapsuleLike<NoInfer<Space>>,
  tolerance?: number,
): boolean;
export function equals(a: CapsuleLike, b: CapsuleLike, tolerance = 1e-12): boolean {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) && isEmpty(b);
  const numbers = store(a, []);
  const swapped = { start: b.end, end: b.start, radius: b.radius };
  return agree(numbers, store(b, []), 7, tolerance) || agree(numbers, store(swapped, []), 7, tolerance);
}

/** The capsule whose start, end and radius begin at `offset`. Throws a `RangeError` if the seven are not all there. */
export function load(array: ArrayLike<number>, offset = 0, out: Capsule = empty()): Capsule {
  checkLoad('capsule3.load', array, offset, 7);
  vec3.load(array, offset, out.start);
  vec3.load(array, offset + 3, out.end);
  out.radius = array[offset + 6];
  return out;
}

/** Writes the start, the end and the radius at `offset`, and returns `array`. Throws a `RangeError` if they cannot fit. */
export function store<Target extends WritableArray>(capsule: CapsuleLike, array: Target, offset = 0): Target {
  checkStore('capsule3.store', array, offset, 7);
  vec3.store(capsule.start, array, offset);
  vec3.store(capsule.end, array, offset + 3)[offset + 6] = capsule.radius;
  return array;
}
