import { codedError, rangeError } from '../errors/index.js';
import { type Block, Gaps } from './gaps.js';
import { createMemory, type KernelMemory, MAXIMUM_PAGES, PAGE_BYTES } from './memory.js';

/** A cache line, so that no vector straddles two. */
const ALIGNMENT = 64;

/** Hands out blocks of a memory. Its records stay in JavaScript, out of any kernel's reach. */
export class Heap {
  readonly memory: KernelMemory;
  /** Bytes in blocks that have not been freed. */
  bytesInUse = 0;
  readonly #gaps = new Gaps();
  /** All that lies past the last block in use. No gap touches it, and no two gaps touch. */
  readonly #rest: Block;
  readonly #end: number;
  readonly #allocated = new Map<number, Block>();

  /** It uses the addresses from `start`, a multiple of 64 above 0, to `end`, and grows the memory to reach them. */
  constructor(memory: KernelMemory, start = ALIGNMENT, end = MAXIMUM_PAGES * PAGE_BYTES) {
    this.memory = memory;
    this.#rest = { start, size: 0, before: null, after: null, place: -1 };
    this.#end = end;
  }

  /** A pointer to `bytes` of undefined contents. It may grow the memory, which replaces its views. */
  allocate(bytes: number): number {
    const block = this.take(bytes);
    this.#allocated.set(block.start, block);
    return block.start;
  }

  /** Allocates a block that holds a copy of `array`. */
  store(array: ArrayBufferView): number {
    return this.memory.write(array, this.allocate(array.byteLength));
  }

  /** Undoes `allocate` or `store`. */
  free(pointer: number): void {
    const block = this.#allocated.get(pointer);
    if (!block) throw codedError(Error, 'invalid-state', 'trihedron', `no block begins at ${pointer}.`, { pointer });
    this.#allocated.delete(pointer);
    this.release(block);
  }

  /** As `allocate`, for a caller that keeps the block itself. A large map is slow to lose and regain one key. */
  take(bytes: number): Block {
    const size = Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
    const gap = this.#gaps.find(size);
    if (gap) this.#gaps.remove(gap);
    else this.#reach(this.#rest.start + size);
    this.bytesInUse += size;
    if (gap?.size === size) return gap;

    const from = gap ?? this.#rest;
    const block = { start: from.start, size, before: from.before, after: from, place: -1 };
    if (block.before) block.before.after = block;
    from.before = block;
    from.start += size;
    if (gap) {
      gap.size -= size;
      this.#gaps.add(gap);
    }
    return block;
  }

  /** Undoes `take`. */
  release(block: Block): void {
    this.bytesInUse -= block.size;
    if (block.before && block.before.place >= 0) {
      this.#gaps.remove(block.before);
      absorbBefore(block);
    }
    const after = block.after as Block;
    if (after === this.#rest) {
      absorbBefore(after);
    } else if (after.place >= 0) {
      this.#gaps.remove(after);
      absorbBefore(after);
      this.#gaps.add(after);
    } else {
      this.#gaps.add(block);
    }
  }

  #reach(end: number): void {
    if (!(end <= this.#end)) throw outOfMemory(end);
    const pages = this.memory.buffer.byteLength / PAGE_BYTES;
    const needed = Math.ceil(end / PAGE_BYTES);
    if (needed <= pages) return;
    try {
      this.memory.growTo(Math.max(needed, Math.min(MAXIMUM_PAGES, Math.ceil(pages * 1.5))));
    } catch (cause) {
      throw outOfMemory(end, { cause });
    }
  }
}

function absorbBefore(block: Block): void {
  const { start, size, before } = block.before as Block;
  block.start = start;
  block.size += size;
  block.before = before;
  if (before) before.after = block;
}

function outOfMemory(bytes: number, details?: { cause: unknown }): RangeError {
  const reason = `out of memory at ${Math.ceil(bytes / 2 ** 20)} MB. Dispose of unused models and trees.`;
  return rangeError('out-of-memory', 'trihedron', reason, { bytes, ...details });
}

let heap: Heap | undefined;

/** The library's one memory, made at first use. No view of it may reach a user, since growth detaches views. */
export function privateHeap(): Heap {
  heap ??= new Heap(createMemory(16, MAXIMUM_PAGES));
  return heap;
}
