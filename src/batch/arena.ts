import { rangeError } from '../errors/index.js';
import type { Float32Result, Float64Result, Int32Result, Uint16Result, Uint32Result } from '../types/buffers.js';
import { createMemory, type KernelMemory, PAGE_BYTES } from '../wasm/memory.js';
import { describe } from './support/kinds.js';
import { PADDING_BYTES, Region } from './support/region.js';
import { adoptMemory, SCRATCH_BYTES } from './support/workspace.js';

const MOST_BYTES = 2 ** 32 - 2 ** 21;

/** Throws unless an arena can hold `bytes`. */
export function checkArenaBytes(caller: string, bytes: number): void {
  if (Number.isInteger(bytes) && bytes >= 0 && bytes <= MOST_BYTES) return;
  throw rangeError(
    'out-of-range',
    caller,
    `bytes is ${describe(bytes)}, but must be a whole number from 0 to ${MOST_BYTES}.`,
    { argument: 'bytes', value: bytes },
  );
}

function createRegion(bytes: number): Region {
  checkArenaBytes('Arena', bytes);
  const pages = Math.ceil((SCRATCH_BYTES + bytes + PADDING_BYTES) / PAGE_BYTES);
  let memory: KernelMemory;
  try {
    memory = createMemory(pages, pages);
  } catch (cause) {
    throw rangeError('out-of-memory', 'Arena', `there is no room for ${bytes} bytes.`, { bytes, cause });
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
  readonly #region: Region;

  /** An arena for arrays whose `byteLength`s add up to `bytes` at most. */
  constructor(bytes: number);
  /** @internal An arena in a memory that exists, and that `adoptMemory` was given. */
  constructor(region: Region);
  constructor(bytes: number | Region) {
    this.#region = bytes instanceof Region ? bytes : createRegion(bytes);
    this.#buffer = this.#region.memory.buffer as ArrayBuffer;
  }

  /** The bytes not yet handed out. Only those of a pool's crowd come back, when it is disposed. */
  get bytesLeft(): number {
    return this.#region.bytesLeft;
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
      throw rangeError(
        'out-of-range',
        `Arena.${method}`,
        `length is ${describe(length)}, but must be a whole number of at least 0.`,
        { argument: 'length', value: length },
      );
    }
    return this.#region.take(`Arena.${method}`, length * width, width).pointer;
  }
}
