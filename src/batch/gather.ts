import { rangeError } from '../errors/index.js';
import { call } from './support/call.js';
import { copyChosen } from './support/chosen.js';
import { type Job, standIns } from './support/job.js';
import { createArray, describe, FLOAT32, FLOAT64, INT32, type NumberArray, UINT16, UINT32 } from './support/kinds.js';
import { type Operand, overlap } from './support/operand.js';
import { deliver, pointerTo, stage } from './support/staging.js';
import { STAGING_BYTES, type Workspace } from './support/workspace.js';

type Indices = Uint32Array | Uint16Array | Int32Array;
type Numbers = Float32Array | Float64Array | Indices;

const INDICES = UINT32 | UINT16 | INT32;

/** Checks the arguments of `gather`, and gives `out`, or a new array for it. */
function checkGather(array: Numbers, indices: Indices, size: number, out?: Numbers): Numbers {
  if (!Number.isInteger(size) || size < 1) {
    throw rangeError('out-of-range', 'gather', `size is ${describe(size)}, but must be a whole number of at least 1.`, {
      argument: 'size',
      value: size,
    });
  }
  call.begin('gather');
  const { kind } = call.table('array', array, size, FLOAT32 | FLOAT64 | INDICES);
  const { count } = call.input('indices', indices, 1, INDICES);
  const result = out === undefined ? createArray(kind, size * count) : out;
  const target = call.output('out', result, size, kind, null);
  if (target.count < count) {
    throw rangeError(
      'wrong-length',
      'gather',
      `out has length ${target.length}, but ${count} elements need ${size * count}.`,
      { argument: 'out', length: target.length, expected: size * count },
    );
  }
  target.count = count;
  return result;
}

function refuseIndex(source: Operand, indices: NumberArray, place: number): never {
  throw rangeError(
    'out-of-range',
    'gather',
    `indices[${call.firstRow + place}] is ${indices[place]}, but array holds ${source.count} elements.`,
    { argument: 'indices', index: call.firstRow + place, value: indices[place] },
  );
}

function gatherInArena(space: Workspace, source: Operand, indices: Operand, target: Operand): void {
  const { count } = indices;
  const bytes = source.size * source.width;
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const from = stage(space, indices, first, rows);
    const bad = space.kernels.gather(
      source.address,
      source.count,
      bytes,
      from,
      indices.width,
      pointerTo(target, first),
      rows,
    );
    if (bad >= 0) refuseIndex(source, indices.array, first + bad);
    deliver(space, target, first, rows);
  }
}

/** Outside an arena there is nothing to gain by a kernel: staging would copy every element to copy a few. */
function gatherOutside(source: Operand, indices: Operand, target: Operand): void {
  for (let place = 0; place < indices.count; place++) {
    const index = indices.array[place];
    if (index < 0 || index >= source.count) refuseIndex(source, indices.array, place);
  }
  copyChosen(source.array, indices.array, source.size, target.array);
}

/** Whether `out` is the array itself and no element moves later, as after a cull: none is then lost before it is read. */
function compacts(source: Operand, { array: indices, count }: Operand, target: Operand): boolean {
  if (!overlap(source, target) || source.array.byteOffset !== target.array.byteOffset) return false;
  for (let place = 0; place < count; place++) if (indices[place] < place) return false;
  return true;
}

/**
 * Packs together the chosen elements of `array`, `size` numbers each, in the order of `indices`. `out` may be longer
 * than they need, and keeps the rest. An index out of range throws a `RangeError`.
 */
export function gather<Out extends Numbers>(array: Numbers, indices: Indices, size: number, out: Out): Out;
export function gather<Source extends Numbers>(
  array: Source,
  indices: Indices,
  size: number,
  out?: ReturnType<Source['slice']>,
): ReturnType<Source['slice']>;
export function gather(array: Numbers, indices: Indices, size: number, out?: Numbers): Numbers {
  const result = checkGather(array, indices, size, out);
  const source = call.operands[0];
  const chosen = call.operands[1];
  const target = call.operands[2];
  source.spoilable = !compacts(source, chosen, target);
  const arena = call.locate();
  if (arena !== null && source.address !== 0 && size <= STAGING_BYTES / 256) {
    gatherInArena(call.plan(chosen.count, arena), source, chosen, target);
  } else {
    call.separate();
    gatherOutside(source, chosen, target);
  }
  call.end();
  return result;
}

export const gatherJob: Job = {
  run: gather,
  nanoseconds: 4,
  prepare(array, indices, size, out) {
    const result = checkGather(array, indices, size, out);
    const [source, chosen, target] = standIns();
    return { out: result, args: [source, chosen, size, target] };
  },
};
