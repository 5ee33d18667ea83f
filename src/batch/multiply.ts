import type { Float32Result, Float64Result } from '../types/buffers.js';
import type { Mat4Like } from '../types/index.js';
import { call } from './support/call.js';
import { type Job, standIn, standIns } from './support/job.js';
import { checkLength, createArray, FLOAT32, FLOAT64, kindOf, refuseType } from './support/kinds.js';
import type { Operand } from './support/operand.js';
import { deliver, pointerTo, stage } from './support/staging.js';
import type { Workspace } from './support/workspace.js';

type Matrices = Float32Array | Float64Array;
/** One matrix in any array, or any number of them in a typed one. */
type Factor = Matrices | Mat4Like;

const MATRICES = FLOAT32 | FLOAT64;

// The two sides of the call in progress; `null` for one that is a single matrix.
let left: Operand | null = null;
let right: Operand | null = null;

function describeFactor(name: string, value: Factor, like: Operand | null): Operand | null {
  const kind = kindOf(value);
  if (kind === 0 && Array.isArray(value)) {
    checkLength(call.caller, name, value, 16, 'one matrix of 16 numbers, or a typed array');
  } else if (!(kind & MATRICES)) {
    refuseType(call.caller, name, value, MATRICES);
  }
  return value.length === 16 ? null : call.input(name, value, 16, MATRICES, like);
}

/** Checks the arguments of `multiplyMatrices`, and gives `out`, or a new array for it. */
function checkMultiply(a: Factor, b: Factor, out?: Matrices): Matrices {
  call.begin('multiplyMatrices');
  left = describeFactor('a', a, null);
  right = describeFactor('b', b, left);
  const like = right ?? left;
  const kind = out === undefined && (kindOf(a) | kindOf(b)) & FLOAT64 ? FLOAT64 : FLOAT32;
  const result = out === undefined ? (createArray(kind, 16 * (like?.count ?? 1)) as Matrices) : out;
  call.output('out', result, 16, MATRICES, like);
  if (like === null) checkLength(call.caller, 'out', result, 16, 'one matrix of 16 numbers');
  return result;
}

function storeMatrix({ memory }: Workspace, pointer: number, m: Factor, doubles: boolean): void {
  if (doubles) for (let cell = 0; cell < 16; cell++) memory.float64[(pointer >>> 3) + cell] = m[cell];
  else for (let cell = 0; cell < 16; cell++) memory.float32[(pointer >>> 2) + cell] = m[cell];
}

/**
 * The products `a·b`, pairwise. Either side may be one matrix, which then serves every pair. If any of the three is a
 * `Float64Array` the arithmetic is in doubles, and only the result is rounded: a view and models far from the origin
 * give small, exact floats.
 */
export function multiplyMatrices<Out extends Matrices>(a: Factor, b: Factor, out: Out): Out;
export function multiplyMatrices(a: Float64Array, b: Factor): Float64Result;
export function multiplyMatrices(a: Factor, b: Float64Array): Float64Result;
export function multiplyMatrices(
  a: Float32Array | Mat4Like,
  b: Float32Array | Mat4Like,
  out?: Float32Result,
): Float32Result;
export function multiplyMatrices(a: Factor, b: Factor, out?: Matrices): Matrices {
  const result = checkMultiply(a, b, out);
  const target = call.operands[call.used - 1];
  const { count, width } = target;
  const doubles = (((left ? left.kind : kindOf(a)) | (right ? right.kind : kindOf(b)) | target.kind) & FLOAT64) !== 0;
  const space = call.plan(count);
  const { kernels, constants } = space;
  if (left === null) storeMatrix(space, constants, a, doubles);
  if (right === null) storeMatrix(space, constants + 128, b, doubles);
  const aStride = left ? 16 * left.width : 0;
  const bStride = right ? 16 * right.width : 0;

  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const aAt = left ? stage(space, left, first, rows) : constants;
    const bAt = right ? stage(space, right, first, rows) : constants + 128;
    const to = pointerTo(target, first);
    if (doubles)
      kernels.multiplyDoubleMatrices(aAt, aStride, left?.width ?? 8, bAt, bStride, right?.width ?? 8, to, width, rows);
    else kernels.multiplyMatrices(aAt, aStride, bAt, bStride, to, rows);
    deliver(space, target, first, rows);
  }
  call.end();
  return result;
}

export const multiplyJob: Job = {
  run: multiplyMatrices,
  nanoseconds: 7,
  prepare: (a: Matrices, b: Matrices, out) => ({
    out: checkMultiply(a, b, out),
    args: [standIn(left) ?? a.slice(), standIn(right) ?? b.slice(), standIns().at(-1)],
  }),
};
