import type { Float32Result } from '../types/buffers.js';
import type { TransformArrays } from './array-types.js';
import { call } from './support/call.js';
import { type Job, standIns } from './support/job.js';
import { FLOAT32 } from './support/kinds.js';
import { describeParts, partStandIns, rotations, scales, translations } from './support/parts.js';
import { deliver, pointerTo, stage } from './support/staging.js';

/** Checks the arguments of `composeMatrices`, and gives `out`, or a new array for it. */
function checkCompose(parts: TransformArrays, out?: Float32Array): Float32Array {
  call.begin('composeMatrices');
  describeParts('parts', parts);
  const result = out === undefined ? new Float32Array(16 * call.operands[0].count) : out;
  call.output('out', result, 16, FLOAT32, call.operands[0]);
  return result;
}

/** The matrix `T·R·S` of each transform, as `mat4.compose` gives it: it scales, then turns, then moves. */
export function composeMatrices<Out extends Float32Array = Float32Result>(parts: TransformArrays, out?: Out): Out;
export function composeMatrices(parts: TransformArrays, out?: Float32Array): Float32Array {
  const result = checkCompose(parts, out);
  const target = call.operands[call.used - 1];
  const { count } = target;
  const space = call.plan(count);
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    space.kernels.composeMatrices(
      stage(space, translations, first, rows),
      stage(space, rotations, first, rows),
      stage(space, scales, first, rows),
      pointerTo(target, first),
      rows,
    );
    deliver(space, target, first, rows);
  }
  call.end();
  return result;
}

export const composeJob: Job = {
  run: composeMatrices,
  nanoseconds: 5,
  prepare: (parts, out) => ({ out: checkCompose(parts, out), args: [partStandIns(), standIns().at(-1)] }),
};
