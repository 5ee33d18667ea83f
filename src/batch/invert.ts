import { rangeError } from '../errors/index.js';
import * as mat4 from '../math/mat4/index.js';
import type { Float32Result } from '../types/buffers.js';
import type { Mat4 } from '../types/index.js';
import { call } from './support/call.js';
import { type Job, standIns } from './support/job.js';
import { FLOAT32 } from './support/kinds.js';
import { deliver, pointerTo, stage } from './support/staging.js';

const m: Mat4 = /* @__PURE__ */ mat4.identity();

/** Checks the arguments of the two inverses, and gives `out`, or a new array for it. */
function checkInvert(caller: string, matrices: Float32Array, out?: Float32Array): Float32Array {
  call.begin(caller);
  const source = call.input('matrices', matrices, 16, FLOAT32);
  const result = out === undefined ? new Float32Array(source.length) : out;
  call.output('out', result, 16, FLOAT32, source);
  return result;
}

function run(throws: boolean): void {
  const source = call.operands[0];
  const target = call.operands[1];
  const { count } = source;
  const space = call.plan(count, call.locate(), 4);
  const { float32, uint32 } = space.memory;
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const to = pointerTo(target, first);
    const doubts = space.kernels.invertMatrices(stage(space, source, first, rows), to, rows, call.spare);
    // What floats cannot settle is left to the single function, so the two agree on what is singular.
    for (let doubt = 0; doubt < doubts; doubt++) {
      const index = uint32[(call.spare >>> 2) + doubt];
      const at = (to >>> 2) + 16 * index;
      if (mat4.tryInvert(mat4.load(float32, at, m), m) !== null) mat4.store(m, float32, at);
      else if (throws)
        throw rangeError(
          'singular',
          'invertMatrices',
          `matrix ${call.firstRow + first + index} is singular. tryInvertMatrices writes zeros for it.`,
          { argument: 'matrices', index: call.firstRow + first + index },
        );
      else float32.fill(0, at, at + 16);
    }
    deliver(space, target, first, rows);
  }
  call.end();
}

/** The inverse of each matrix. Throws a `RangeError` with the index of the first that `mat4.invert` would refuse. */
export function invertMatrices<Out extends Float32Array = Float32Result>(matrices: Float32Array, out?: Out): Out;
export function invertMatrices(matrices: Float32Array, out?: Float32Array): Float32Array {
  const result = checkInvert('invertMatrices', matrices, out);
  run(true);
  return result;
}

/** As `invertMatrices`, but a singular matrix gives sixteen zeros. */
export function tryInvertMatrices<Out extends Float32Array = Float32Result>(matrices: Float32Array, out?: Out): Out;
export function tryInvertMatrices(matrices: Float32Array, out?: Float32Array): Float32Array {
  const result = checkInvert('tryInvertMatrices', matrices, out);
  run(false);
  return result;
}

function jobOf(caller: string, run: Job['run']): Job {
  return {
    run,
    nanoseconds: 12,
    prepare: (matrices, out) => ({ out: checkInvert(caller, matrices, out), args: standIns() }),
  };
}

export const invertJob = /* @__PURE__ */ jobOf('invertMatrices', invertMatrices);
export const tryInvertJob = /* @__PURE__ */ jobOf('tryInvertMatrices', tryInvertMatrices);
