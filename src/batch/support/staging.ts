// Kernels take packed arrays in one memory. Whatever is strided, or lies elsewhere, passes through a slot there.
import { FLOAT32, type NumberArray, UINT32, viewOf } from './kinds.js';
import type { Operand } from './operand.js';
import type { Workspace } from './workspace.js';

/** Where a kernel finds, or puts, the piece that begins at the row `first`. */
export function pointerTo(operand: Operand, first: number): number {
  return operand.slot || operand.address + first * operand.size * operand.width;
}

/** Makes `rows` rows of an input ready for a kernel, and gives their pointer. An absent input gives 0. */
export function stage(space: Workspace, operand: Operand | null, first: number, rows: number): number {
  if (operand === null) return 0;
  if (operand.slot === 0) return pointerTo(operand, first);
  if (operand.kind === FLOAT32 && rows * operand.size === operand.length) {
    space.memory.float32.set(operand.array, operand.slot >>> 2);
  } else {
    stagePart(space, operand, first, rows);
  }
  return operand.slot;
}

function stagePart(space: Workspace, operand: Operand, first: number, rows: number): void {
  const { array, slot, width, size, stride } = operand;
  const start = operand.offset + first * stride;
  const view = viewOf(space.memory, operand.kind);
  if (operand.address !== 0) {
    space.kernels.copyRows(
      operand.address + first * stride * width,
      stride * width,
      slot,
      size * width,
      size * width,
      rows,
    );
  } else if (stride === size) {
    view.set(rows * size === operand.length ? array : array.subarray(start, start + rows * size), slot / width);
  } else {
    copyRows(array, start, stride, view, slot / width, size, size, rows);
  }
}

/** Carries `rows` rows that a kernel wrote to their place in an output, from the row `first` on. */
export function deliver(space: Workspace, operand: Operand | null, first: number, rows: number): void {
  if (operand === null || operand.slot === 0) return;
  const { array, slot, width, size, stride } = operand;
  const start = operand.offset + first * stride;
  if (operand.address !== 0) {
    space.kernels.copyRows(
      slot,
      size * width,
      operand.address + first * stride * width,
      stride * width,
      size * width,
      rows,
    );
  } else if (stride === size) {
    array.set(space.window(operand.kind, slot / width, rows * size), start);
  } else {
    copyRows(viewOf(space.memory, operand.kind), slot / width, size, array, start, stride, size, rows);
  }
}

/** As `deliver`, for a count that changes from call to call, and would need a new window each time. */
export function deliverIndices(space: Workspace, operand: Operand, first: number, count: number): void {
  if (operand.slot === 0) return;
  const array = operand.array as Uint32Array;
  const { uint32 } = space.memory;
  const start = operand.slot >>> 2;
  let done = 0;
  // Only powers of two are copied whole, each moved to the front first, so a few windows serve every count.
  while (count - done >= 64) {
    const length = 1 << (31 - Math.clz32(count - done));
    if (done > 0) uint32.copyWithin(start, start + done, start + done + length);
    array.set(space.window(UINT32, start, length), first + done);
    done += length;
  }
  for (; done < count; done++) array[first + done] = uint32[start + done];
}

function copyRows(
  source: NumberArray,
  from: number,
  fromStride: number,
  target: NumberArray,
  to: number,
  toStride: number,
  size: number,
  rows: number,
): void {
  for (let row = 0; row < rows; row++, from += fromStride, to += toStride) {
    // Every strided row has at least three numbers.
    target[to] = source[from];
    target[to + 1] = source[from + 1];
    target[to + 2] = source[from + 2];
    for (let index = 3; index < size; index++) target[to + index] = source[from + index];
  }
}
