import { createMemory, type KernelMemory, MAXIMUM_PAGES, PAGE_BYTES } from './memory.js';

/** A cache line, so that no vector straddles two. */
const ALIGNMENT = 64;

interface Gap {
  start: number;
  end: number;
}

/** Hands out blocks of a memory that grows. Its records stay in JavaScript, out of any kernel's reach. */
export class Heap {
  readonly memory: KernelMemory;
  /** Bytes in blocks that have not been freed. */
  bytesInUse = 0;
  /** Free ranges in order of address, no two touching. The last has no end. Address 0 is never handed out. */
  readonly #gaps: Gap[] = [{ start: ALIGNMENT, end: Infinity }];
  readonly #sizes = new Map<number, number>();

  constructor(memory: KernelMemory) {
    this.memory = memory;
  }

  /** A pointer to `bytes` of undefined contents. It may grow the memory, which replaces its views. */
  allocate(bytes: number): number {
    const size = Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
    const index = this.#gaps.findIndex((gap) => gap.end - gap.start >= size);
    const gap = this.#gaps[index];
    const pointer = gap.start;
    this.#reach(pointer + size);
    gap.start += size;
    if (gap.start === gap.end) this.#gaps.splice(index, 1);
    this.#sizes.set(pointer, size);
    this.bytesInUse += size;
    return pointer;
  }

  /** Allocates a block that holds a copy of `array`. */
  store(array: ArrayBufferView): number {
    const pointer = this.allocate(array.byteLength);
    this.memory.uint8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), pointer);
    return pointer;
  }

  free(pointer: number): void {
    const size = this.#sizes.get(pointer);
    if (size === undefined) throw new Error(`trihedron: no block begins at ${pointer}.`);
    this.#sizes.delete(pointer);
    this.bytesInUse -= size;

    const gaps = this.#gaps;
    const index = gaps.findIndex((gap) => gap.start > pointer);
    if (gaps[index].start === pointer + size) gaps[index].start = pointer;
    else gaps.splice(index, 0, { start: pointer, end: pointer + size });
    if (index > 0 && gaps[index - 1].end === pointer) {
      gaps[index - 1].end = gaps[index].end;
      gaps.splice(index, 1);
    }
  }

  #reach(end: number): void {
    const pages = this.memory.buffer.byteLength / PAGE_BYTES;
    const needed = Math.ceil(end / PAGE_BYTES);
    if (needed <= pages) return;
    try {
      this.memory.growTo(Math.max(needed, Math.min(MAXIMUM_PAGES, Math.ceil(pages * 1.5))));
    } catch (cause) {
      const megabytes = Math.ceil(end / 2 ** 20);
      throw new RangeError(`trihedron: out of memory at ${megabytes} MB. Dispose of unused models and trees.`, {
        cause,
      });
    }
  }
}

let heap: Heap | undefined;

/** The library's one memory, made at first use. No view of it may reach a user, since growth detaches views. */
export function privateHeap(): Heap {
  heap ??= new Heap(createMemory(16, MAXIMUM_PAGES));
  return heap;
}
