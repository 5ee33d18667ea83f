import { typeError } from '../errors/index.js';
import type { Float32Result } from '../types/buffers.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { type Job, standIns } from './support/job.js';
import { describe, FLOAT32, kindOf, STRIDED } from './support/kinds.js';
import { deliver, pointerTo, stage } from './support/staging.js';

/** Checks the arguments of `slerp`, and gives `out`, or a new array for it. */
function checkSlerp(a: VertexArray, b: VertexArray, t: number | Float32Array, out?: VertexArray): VertexArray {
  call.begin('slerp');
  const from = call.input('a', a, 4, FLOAT32 | STRIDED);
  call.input('b', b, 4, FLOAT32 | STRIDED, from);
  if (typeof t !== 'number') {
    if (kindOf(t) !== FLOAT32)
      throw typeError('wrong-type', 'slerp', `t is ${describe(t)}, but must be a number or a Float32Array.`, {
        argument: 't',
      });
    call.input('t', t, 1, FLOAT32, from);
  }
  const result = out === undefined ? new Float32Array(4 * from.count) : out;
  call.output('out', result, 4, FLOAT32 | STRIDED, from);
  return result;
}

/**
 * The rotation `t` of the way from each of `a` to its partner in `b`, by the short way and within 1e-6 of `quat.slerp`.
 * `t` is one number for all, rounded to a float, or one for each. It keeps its speed past 0 and 1.
 */
export function slerp<Out extends VertexArray = Float32Result>(
  a: VertexArray,
  b: VertexArray,
  t: number | Float32Array,
  out?: Out,
): Out;
export function slerp(a: VertexArray, b: VertexArray, t: number | Float32Array, out?: VertexArray): VertexArray {
  const result = checkSlerp(a, b, t, out);
  const { operands } = call;
  const target = operands[call.used - 1];
  const { count } = target;
  const space = call.plan(count);
  const single = typeof t === 'number';
  if (single) space.memory.float32[space.constants >>> 2] = t;
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    space.kernels.slerp(
      stage(space, operands[0], first, rows),
      stage(space, operands[1], first, rows),
      single ? space.constants : stage(space, operands[2], first, rows),
      single ? 0 : 4,
      pointerTo(target, first),
      rows,
    );
    deliver(space, target, first, rows);
  }
  call.end();
  return result;
}

export const slerpJob: Job = {
  run: slerp,
  nanoseconds: 6,
  prepare(a, b, t: number | Float32Array, out) {
    const result = checkSlerp(a, b, t, out);
    const arrays = standIns();
    return { out: result, args: [arrays[0], arrays[1], typeof t === 'number' ? t : arrays[2], arrays.at(-1)] };
  },
};
