import { privateHeap } from '../../wasm/heap.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { batchKernels } from '../../wasm/modules/batch.js';
import { type NumberArray, viewOf } from './kinds.js';

/** Room for a call's single values, such as its matrix or its planes. */
export const CONSTANT_BYTES = 4096;
/** Room for the pieces of arrays that lie outside the memory. */
export const STAGING_BYTES = 2 ** 20;
/** What a thread needs for itself in each memory that it works on, beginning at a multiple of 64. */
export const SCRATCH_BYTES = CONSTANT_BYTES + STAGING_BYTES;

const WINDOW_BITS = 8;

/** A memory, the kernels on it, and this thread's scratch space in it. */
export class Workspace {
  readonly memory: KernelMemory;
  readonly kernels: ReturnType<typeof batchKernels.on>;
  readonly constants: number;
  readonly staging: number;
  /** Views are kept, since a copy out of the memory needs one and a call must not allocate. */
  readonly #windows: (NumberArray | null)[] = Array.from({ length: 2 ** WINDOW_BITS }, () => null);
  /** The kind, start and length of each. */
  readonly #shapes = new Int32Array(3 * 2 ** WINDOW_BITS);
  #buffer: ArrayBufferLike;

  constructor(memory: KernelMemory, scratch: number) {
    this.memory = memory;
    this.kernels = batchKernels.on(memory);
    this.constants = scratch;
    this.staging = scratch + CONSTANT_BYTES;
    this.#buffer = memory.buffer;
  }

  /** A view of `length` numbers from the element `start` on. */
  window(kind: number, start: number, length: number): NumberArray {
    const shapes = this.#shapes;
    if (this.#buffer !== this.memory.buffer) {
      this.#buffer = this.memory.buffer;
      this.#windows.fill(null);
      shapes.fill(0);
    }
    const index = Math.imul(Math.imul(start, 31) + length + kind, 0x9e3779b1) >>> (32 - WINDOW_BITS);
    if (shapes[3 * index] !== kind || shapes[3 * index + 1] !== start || shapes[3 * index + 2] !== length) {
      shapes[3 * index] = kind;
      shapes[3 * index + 1] = start;
      shapes[3 * index + 2] = length;
      this.#windows[index] = viewOf(this.memory, kind).subarray(start, start + length);
    }
    return this.#windows[index] as NumberArray;
  }
}

let own: Workspace | undefined;
let arenas: WeakMap<ArrayBufferLike, Workspace> | undefined;

/** The workspace in the library's own memory. */
export function privateWorkspace(): Workspace {
  own ??= new Workspace(privateHeap().memory, privateHeap().allocate(SCRATCH_BYTES));
  return own;
}

/**
 * Makes this thread's calls use arrays over `memory.buffer` in place. The memory must never grow, and no other thread
 * may use the `SCRATCH_BYTES` at `scratch`. No array may begin at address 0, which kernels take for no array.
 */
export function adoptMemory(memory: KernelMemory, scratch: number): void {
  arenas ??= new WeakMap();
  arenas.set(memory.buffer, new Workspace(memory, scratch));
}

/** Whether any memory was ever adopted. Until then, no call need look at its arrays' buffers. */
export function hasArenas(): boolean {
  return arenas !== undefined;
}

export function arenaWorkspace(buffer: ArrayBufferLike): Workspace | undefined {
  return arenas?.get(buffer);
}
