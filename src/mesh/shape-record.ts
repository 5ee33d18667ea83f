// Checks a shape, and carries it and its probe into a query's record.
import { argumentError, typeError } from '../errors/index.js';
import type { BoxLike, CapsuleLike, SphereLike } from '../types/index.js';
import { PROBE_MAX, PROBE_MIN, PROBE_MOVES, PROBE_SLOPES, QUERY_AXIS, QUERY_RADIUS } from '../wasm/layouts/query.js';
import { RAY_DIRECTION, RAY_FAR, RAY_LENGTH, RAY_ORIGIN } from '../wasm/layouts/ray.js';
import type { KernelMemory } from '../wasm/memory.js';
import { FLAT } from '../wasm/portable/sweep.js';
import { isFiniteVector, notFiniteVector } from './ray-record.js';
import { LARGEST_COORDINATE } from './read.js';

/** What a caller may have passed for a shape. */
export type AnyShape = Partial<SphereLike & CapsuleLike & BoxLike>;

/** As a part of the numbers' size, more than the tests of a triangle allow for rounding. */
const ROUNDING = 4e-14;

/** Writes a sphere or a capsule. Gives false if it is empty. `kinds` words the shapes that the caller takes. */
export function writeRound(caller: string, float64: Float64Array, record: number, shape: AnyShape, kinds: string) {
  const center = shape?.center;
  if (center === undefined && shape?.start === undefined) {
    throw typeError('wrong-type', caller, `the shape must be ${kinds}.`, { argument: 'shape', value: shape });
  }
  const start = checkPlace(
    caller,
    center === undefined ? "the capsule's start" : "the sphere's center",
    center ?? shape.start,
  );
  const end = center === undefined ? checkPlace(caller, "the capsule's end", shape.end) : start;
  const { radius } = shape;
  if (typeof radius !== 'number' || !(radius <= LARGEST_COORDINATE)) {
    const code = typeof radius !== 'number' ? 'wrong-type' : Number.isFinite(radius) ? 'out-of-range' : 'not-finite';
    const fault = `is ${radius}, but must be a number, at most ${LARGEST_COORDINATE}.`;
    throw argumentError(code, `${caller}: the radius`, fault, { value: radius });
  }
  const at = record >>> 3;
  for (let axis = 0; axis < 3; axis++) {
    float64[at + RAY_ORIGIN / 8 + axis] = start[axis];
    float64[at + QUERY_AXIS / 8 + axis] = end[axis] - start[axis];
  }
  float64[at + QUERY_RADIUS / 8] = radius;
  return radius >= 0;
}

function checkPlace(caller: string, name: string, point: ArrayLike<number> | undefined): ArrayLike<number> {
  if (!point || !isFiniteVector(point)) throw notFiniteVector(caller, name, point);
  if (Math.max(Math.abs(point[0]), Math.abs(point[1]), Math.abs(point[2])) <= LARGEST_COORDINATE) return point;
  const fault = `is [${Array.from(point).join(', ')}], but no coordinate may be above ${LARGEST_COORDINATE} in size.`;
  throw argumentError('out-of-range', `${caller}: ${name}`, fault, { value: point });
}

/** Writes the path of the record's sphere or capsule, and its probe. Gives false if it goes nowhere. */
export function writePath(caller: string, memory: KernelMemory, record: number, displacement: ArrayLike<number>) {
  if (!isFiniteVector(displacement)) throw notFiniteVector(caller, 'the displacement', displacement);
  const { float64 } = memory;
  const at = record >>> 3;
  const longest = Math.max(Math.abs(displacement[0]), Math.abs(displacement[1]), Math.abs(displacement[2]));
  if (longest === 0) return false;
  const unit = longest > 1e-100 && longest < 1e100 ? 1 : longest;
  const x = displacement[0] / unit;
  const y = displacement[1] / unit;
  const z = displacement[2] / unit;
  const length = Math.sqrt(x * x + y * y + z * z);
  float64[at + RAY_LENGTH / 8] = float64[at + RAY_FAR / 8] = Math.min(length * unit, Number.MAX_VALUE);
  float64[at + RAY_DIRECTION / 8] = x / length;
  float64[at + RAY_DIRECTION / 8 + 1] = y / length;
  float64[at + RAY_DIRECTION / 8 + 2] = z / length;
  writeProbe(float64, at, true, true);
  moveProbe(memory, record, RAY_DIRECTION, false);
  return true;
}

/** Writes the probe of the record's sphere or capsule, which stays where it is. */
export function writeRoundProbe(memory: KernelMemory, record: number): void {
  const { float64 } = memory;
  const at = record >>> 3;
  const reach = float64[at + QUERY_RADIUS / 8] * (1 + ROUNDING);
  const x = Math.abs(float64[at + QUERY_AXIS / 8]);
  const y = Math.abs(float64[at + QUERY_AXIS / 8 + 1]);
  const z = Math.abs(float64[at + QUERY_AXIS / 8 + 2]);
  // The box round a long, slanting axis is mostly empty. Such a capsule is better seen as a sphere on the move.
  const slants = x + y + z - Math.max(x, y, z) > 2 * reach;
  writeProbe(float64, at, !slants, slants);
  float64[at + RAY_FAR / 8] = slants ? 1 : reach;
  if (slants) moveProbe(memory, record, QUERY_AXIS, false);
}

/** Writes the box round the record's start or its whole axis, with or without its radius and what a floor may rise. */
function writeProbe(float64: Float64Array, at: number, hasAxis: boolean, hasRadius: boolean): void {
  const reach = hasRadius ? float64[at + QUERY_RADIUS / 8] * (1 + FLAT + ROUNDING) : 0;
  const to = at + QUERY_AXIS / 8;
  const margin = reach + ROUNDING * (Math.abs(float64[to]) + Math.abs(float64[to + 1]) + Math.abs(float64[to + 2]));
  for (let axis = 0; axis < 3; axis++) {
    const start = float64[at + RAY_ORIGIN / 8 + axis];
    const step = hasAxis ? float64[to + axis] : 0;
    // The lesser and the greater of 0 and the step, with no branch.
    float64[at + PROBE_MIN / 8 + axis] = start + (step - Math.abs(step)) / 2 - margin;
    float64[at + PROBE_MAX / 8 + axis] = start + (step + Math.abs(step)) / 2 + margin;
  }
}

/** Sets the probe moving along the vector in one field of the record, which stands for 1, or for a ray's `RAY_LENGTH`. */
export function moveProbe({ float64, int32 }: KernelMemory, record: number, field: number, isRay: boolean): void {
  const length = isRay ? float64[(record + RAY_LENGTH) >>> 3] : 1;
  for (let axis = 0; axis < 3; axis++) {
    float64[((record + PROBE_SLOPES) >>> 3) + axis] = length / float64[((record + field) >>> 3) + axis];
  }
  int32[(record + PROBE_MOVES) >>> 2] = 1;
}

/** Writes a box, which is its own probe. Gives false if it is empty. */
export function writeBox(caller: string, float64: Float64Array, record: number, box: AnyShape): boolean {
  const min = checkCorner(caller, "the box's min", box.min);
  const max = checkCorner(caller, "the box's max", box.max);
  const at = record >>> 3;
  for (let axis = 0; axis < 3; axis++) {
    // An endless side would give 0·∞. This one is as far beyond any mesh.
    float64[at + PROBE_MIN / 8 + axis] = Math.min(Math.max(min[axis], -1e100), 1e100);
    float64[at + PROBE_MAX / 8 + axis] = Math.min(Math.max(max[axis], -1e100), 1e100);
  }
  float64[at + QUERY_RADIUS / 8] = 0;
  float64[at + RAY_FAR / 8] = 0;
  return min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2];
}

function checkCorner(caller: string, name: string, corner: ArrayLike<number> | undefined): ArrayLike<number> {
  if (corner && isNumber(corner[0]) && isNumber(corner[1]) && isNumber(corner[2])) return corner;
  throw notFiniteVector(caller, name, corner);
}

const isNumber = (value: unknown) => typeof value === 'number' && !Number.isNaN(value);
