import type { Float32Result, Float64Result, Int32Result, Uint16Result, Uint32Result } from '../types/buffers.js';
import { createMemory, type KernelMemory, PAGE_BYTES } from '../wasm/memory.js';
import { describe } from './support/kinds.js';
import { adoptMemory, SCRATCH_BYTES } from './support/workspace.js';

/** Arrays begin on cache lines, at no cost to the user's bytes, for as long as this lasts. */
const ALIGNMENT_BYTES = PAGE_BYTES;
const MOST_BYTES = 2 ** 32 - 2 ** 21;

/** The part of a memory that an arena hands out: `bytes` of zeros from `start` on, and any after them as padding. */
export class Region {
  readonly memory: KernelMemory;
  readonly start: number;
  readonly bytes: number;

  constructor(memory: KernelMemory, start: number, bytes: number) {
    this.memory = memory;
    this.start = start;
    this.bytes = bytes;
  }
}

/** Throws unless an arena can hold `bytes`. */
export function checkArenaBytes(caller: string, bytes: number): void {
  if (Number.isInteger(bytes) && bytes >= 0 && bytes <= MOST_BYTES) return;
  throw new RangeError(`${caller}: bytes is ${describe(bytes)}, but must be a whole number from 0 to ${MOST_BYTES}.`);
}

function createRegion(bytes: number): Region {
  checkArenaBytes('Arena', bytes);
  const pages = Math.ceil((SCRATCH_BYTES + bytes + ALIGNMENT_BYTES) / PAGE_BYTES);
  let memory: KernelMemory;
  try {
    memory = createMemory(pages, pages);
  } catch (cause) {
    throw new RangeError(`Arena: there is no room for ${bytes} bytes.`, { cause });
  }
  adoptMemory(memory, 0);
  return new Region(memory, SCRATCH_BYTES, bytes);
}

/**
 * Memory of a fixed size, whose arrays the kernels use in place, with no copy in or out. They are ordinary typed
 * arrays: they begin as zeros, never detach, and keep the memory alive, as any view of their buffer does.
 * A page can have about 120 WebAssembly memories, so make few arenas. Past that an arena still works, in JavaScript.
 */
export class Arena {
  readonly #buffer: ArrayBuffer;
  #next: number;
  #bytesLeft: number;

  /** An arena for arrays whose `byteLength`s add up to `bytes` at most. */
  constructor(bytes: number);
  /** @internal An arena in a memory that exists, and that `adoptMemory` was given. */
  constructor(region: Region);
  constructor(bytes: number | Region) {
    const region = bytes instanceof Region ? bytes : createRegion(bytes);
    this.#buffer = region.memory.buffer as ArrayBuffer;
    this.#next = region.start;
    this.#bytesLeft = region.bytes;
  }

  /** The bytes not yet handed out. None are ever taken back. */
  get bytesLeft(): number {
    return this.#bytesLeft;
  }

  /** A new array of zeros. Throws a `RangeError` if it does not fit, which leaves the arena as it was. */
  float32(length: number): Float32Result {
    return new Float32Array(this.#buffer, this.#take('float32', length, 4), length);
  }

  /** As `float32`. */
  float64(length: number): Float64Result {
    return new Float64Array(this.#buffer, this.#take('float64', length, 8), length);
  }

  /** As `float32`. */
  uint16(length: number): Uint16Result {
    return new Uint16Array(this.#buffer, this.#take('uint16', length, 2), length);
  }

  /** As `float32`. */
  int32(length: number): Int32Result {
    return new Int32Array(this.#buffer, this.#take('int32', length, 4), length);
  }

  /** As `float32`. */
  uint32(length: number): Uint32Result {
    return new Uint32Array(this.#buffer, this.#take('uint32', length, 4), length);
  }

  #take(method: string, length: number, width: number): number {
    if (!Number.isInteger(length) || length < 0) {
      throw new RangeError(`Arena.${method}: length is ${describe(length)}, but must be a whole number of at least 0.`);
    }
    const bytes = length * width;
    const end = this.#buffer.byteLength;
    // Half of the padding is kept back for the alignment that typed arrays cannot do without.
    const alignment = end - this.#next - this.#bytesLeft > ALIGNMENT_BYTES / 2 ? 64 : width;
    const start = Math.ceil(this.#next / alignment) * alignment;
    if (bytes > this.#bytesLeft || start + bytes > end) {
      const left = Math.max(0, Math.min(this.#bytesLeft, end - start));
      throw new RangeError(`Arena.${method}: the arena is full: ${bytes} bytes are needed, and ${left} are left.`);
    }
    this.#next = start + bytes;
    this.#bytesLeft -= bytes;
    return start;
  }
}
