import { rangeError, typeError } from '../errors/index.js';
import type { Float32Result } from '../types/buffers.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { type Job, standIns } from './support/job.js';
import { checkLength, describe, FLOAT32, kindOf, STRIDED } from './support/kinds.js';
import { deliver, pointerTo, stage } from './support/staging.js';
import { CONSTANT_BYTES, STAGING_BYTES } from './support/workspace.js';

/** The constants hold a pointer and a weight for each target that is in use. */
const MOST_TARGETS = CONSTANT_BYTES / 8;

/** Checks the arguments of `morph`, and gives `out`, or a new array for it. It keeps the targets that have a weight. */
function checkMorph(
  base: VertexArray,
  targets: readonly VertexArray[],
  weights: ArrayLike<number>,
  out?: VertexArray,
): VertexArray {
  if (!Array.isArray(targets))
    throw typeError('wrong-type', 'morph', `targets is ${describe(targets)}, but must be a list of arrays.`, {
      argument: 'targets',
    });
  checkLength('morph', 'weights', weights, targets.length, 'a list with one number for each target');
  call.begin('morph');
  // Packed arrays are just numbers, and serve any attribute.
  let packed = kindOf(base) !== 0 && (out === undefined || kindOf(out) !== 0);
  for (let index = 0; index < targets.length; index++) packed &&= kindOf(targets[index]) !== 0;
  const size = packed ? 1 : 3;
  const source = call.input('base', base, size, FLOAT32 | STRIDED);
  for (let index = 0; index < targets.length; index++) {
    call.input(nameOf(index), targets[index], size, FLOAT32 | STRIDED, source);
    if (weights[index] === 0) call.drop();
    else if (typeof weights[index] !== 'number') {
      throw typeError(
        'wrong-type',
        'morph',
        `weights[${index}] is ${describe(weights[index])}, but must be a number.`,
        { argument: 'weights', index },
      );
    }
  }
  if (call.used - 1 > MOST_TARGETS) {
    throw rangeError(
      'too-large',
      'morph',
      `${call.used - 1} weights are not zero, but one call takes ${MOST_TARGETS} at most.`,
      { argument: 'weights', limit: MOST_TARGETS },
    );
  }
  const result = out === undefined ? new Float32Array(size * source.count) : out;
  call.output('out', result, size, FLOAT32 | STRIDED, source);
  return result;
}

const names: string[] = [];

/** Kept, so that a call builds no strings. */
function nameOf(index: number): string {
  names[index] ??= `targets[${index}]`;
  return names[index];
}

/**
 * `base` plus each target times its weight, where a target holds offsets, as in glTF. A target of weight zero costs
 * nothing, and up to 512 may have another. Packed arrays may hold any attribute; if any is strided, a vertex is three
 * numbers. Normals are not brought back to unit length, which `skin` and `transformNormals` do.
 */
export function morph<Out extends VertexArray = Float32Result>(
  base: VertexArray,
  targets: readonly VertexArray[],
  weights: ArrayLike<number>,
  out?: Out,
): Out;
export function morph(
  base: VertexArray,
  targets: readonly VertexArray[],
  weights: ArrayLike<number>,
  out?: VertexArray,
): VertexArray {
  const result = checkMorph(base, targets, weights, out);
  const { operands } = call;
  const targetCount = call.used - 2;
  const target = operands[targetCount + 1];
  const { count, size } = target;
  const space = call.plan(count, call.locate(), 0, 0, Math.min(STAGING_BYTES, 2 ** 14 * call.used));
  const { float32, uint32 } = space.memory;
  const pointers = space.constants;
  const shares = pointers + 4 * MOST_TARGETS;
  for (let index = 0, used = 0; index < targets.length; index++) {
    if (weights[index] !== 0) float32[(shares >>> 2) + used++] = weights[index];
  }
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    for (let index = 0; index < targetCount; index++) {
      uint32[(pointers >>> 2) + index] = stage(space, operands[1 + index], first, rows);
    }
    const from = stage(space, operands[0], first, rows);
    space.kernels.morph(from, pointers, shares, targetCount, pointerTo(target, first), rows * size);
    deliver(space, target, first, rows);
  }
  call.end();
  return result;
}

export const morphJob: Job = {
  run: morph,
  nanoseconds: 0.5,
  prepare(base, targets, weights: ArrayLike<number>, out) {
    const result = checkMorph(base, targets, weights, out);
    const arrays = standIns();
    const shares = Array.from(weights).filter((weight) => weight !== 0);
    return { out: result, args: [arrays[0], arrays.slice(1, -1), shares, arrays.at(-1)] };
  },
};
