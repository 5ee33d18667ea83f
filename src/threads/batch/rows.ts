import type { VertexArray } from '../../batch/array-types.js';
import { type NumberArray, viewOf } from '../../batch/support/kinds.js';
import { type Operand, TABLE } from '../../batch/support/operand.js';
import type { KernelMemory } from '../../wasm/memory.js';

/** One array of a call, in a form that lasts beyond the call's check and can be sent to a worker. */
export interface Rows {
  readonly name: string;
  /** `null` on its way to a worker, if it lies in the shared memory, from whose start `offset` then counts. */
  readonly array: NumberArray | null;
  readonly kind: number;
  readonly offset: number;
  readonly stride: number;
  readonly size: number;
  readonly count: number;
  /** A table is never cut. */
  readonly isTable: boolean;
}

export function rowsOf({ name, array, kind, offset, stride, size, count, role }: Operand): Rows {
  return { name, array, kind, offset, stride, size, count, isTable: role === TABLE };
}

/** A view would reach the worker over a new buffer object, which it could not know for the memory's. */
export function forWorker(rows: Rows, memory: KernelMemory): Rows {
  const array = rows.array as NumberArray;
  // A view is sent with the whole of its buffer.
  if (array.buffer !== memory.buffer) return { ...rows, array: array.slice() };
  return { ...rows, array: null, offset: rows.offset + array.byteOffset / array.BYTES_PER_ELEMENT };
}

/** The arrays of a call by name, each cut to `count` rows from `first` on. */
export function cut(all: readonly Rows[], memory: KernelMemory, first: number, count: number) {
  const arrays: Record<string, VertexArray<NumberArray>> = {};
  for (const rows of all) {
    const { stride, size, isTable } = rows;
    const array = rows.array ?? viewOf(memory, rows.kind);
    const offset = rows.offset + (isTable ? 0 : first * stride);
    const end = offset + (isTable ? rows.count : count) * size;
    arrays[rows.name] = stride === size ? array.subarray(offset, end) : { array, offset, stride, count };
  }
  return arrays;
}
