import type { VertexArray } from '../../batch/array-types.js';
import type { StandIn } from '../../batch/support/job.js';
import { type NumberArray, viewOf } from '../../batch/support/kinds.js';
import { type Operand, TABLE } from '../../batch/support/operand.js';
import type { KernelMemory } from '../../wasm/memory.js';

/** One array of a call, in a form that lasts beyond the call's check and can be sent to a worker. */
export interface Rows {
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

export function rowsOf({ array, kind, offset, stride, size, count, role }: Operand): Rows {
  return { array, kind, offset, stride, size, count, isTable: role === TABLE };
}

/** A view would reach the worker over a new buffer object, which it could not know for the memory's. */
export function forWorker(rows: Rows, memory: KernelMemory): Rows {
  const array = rows.array as NumberArray;
  // A view is sent with the whole of its buffer.
  if (array.buffer !== memory.buffer) return { ...rows, array: array.slice() };
  return { ...rows, array: null, offset: rows.offset + array.byteOffset / array.BYTES_PER_ELEMENT };
}

/** A call's arguments, with `count` rows from `first` on in place of each stand-in. */
export function cutArguments(
  args: readonly unknown[],
  all: readonly Rows[],
  memory: KernelMemory,
  first: number,
  count: number,
): never[] {
  const fill = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value)) return value.map(fill);
    if ('operand' in value) return cut(all[(value as StandIn).operand], memory, first, count);
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, fill(part)]));
  };
  return args.map(fill) as never[];
}

function cut(rows: Rows, memory: KernelMemory, first: number, count: number): VertexArray<NumberArray> {
  const { stride, size, isTable } = rows;
  const array = rows.array ?? viewOf(memory, rows.kind);
  const offset = rows.offset + (isTable ? 0 : first * stride);
  const end = offset + (isTable ? rows.count : count) * size;
  return stride === size ? array.subarray(offset, end) : { array, offset, stride, count };
}
