import type { Allocator } from '../../wasm/allocator.js';
import { KernelMemory, PAGE_BYTES } from '../../wasm/memory.js';

const ALIGNMENT = 64;
const LEAST_PAGES = 16;

/**
 * One thread's own room in a pool's memory, past the arena. Growing a shared memory is atomic and detaches nothing,
 * so each thread takes the pages that it added, with no lock. They last as long as the pool's memory.
 */
export class ThreadHeap implements Allocator {
  /** Views of its own, since the arena's arrays are known by the buffer from before any growth. */
  readonly memory: KernelMemory;
  readonly #wasm: WebAssembly.Memory;
  #next = 0;
  #end = 0;

  constructor({ wasm }: KernelMemory) {
    this.#wasm = wasm as WebAssembly.Memory;
    this.memory = new KernelMemory(this.#wasm);
  }

  allocate(bytes: number): number {
    const size = Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
    if (this.#next + size > this.#end) this.#grow(Math.max(LEAST_PAGES, Math.ceil(size / PAGE_BYTES)));
    this.#next += size;
    return this.#next - size;
  }

  store(array: ArrayBufferView): number {
    const pointer = this.allocate(array.byteLength);
    this.memory.uint8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), pointer);
    return pointer;
  }

  #grow(pages: number): void {
    try {
      this.#next = this.#wasm.grow(pages) * PAGE_BYTES;
    } catch (cause) {
      throw new RangeError("Crowd.pose: the pool has no room for each thread's copy of the model.", { cause });
    }
    this.#end = this.#next + pages * PAGE_BYTES;
    // Growing by nothing renews the views.
    this.memory.growTo(this.memory.buffer.byteLength / PAGE_BYTES);
  }
}
