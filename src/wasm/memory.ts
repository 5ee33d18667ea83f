export const PAGE_BYTES = 65536;
/** All that 32-bit addresses reach. The kernels are compiled with the same limit. */
export const MAXIMUM_PAGES = 65536;

/**
 * The bytes that kernels work on, with a view for each type of number. A pointer is a byte offset into it.
 * Growing replaces every view, so read a view after the last allocation, and never keep one.
 */
export class KernelMemory {
  /** `null` where no WebAssembly memory could be had: the bytes are then a plain buffer, on which twins run. */
  readonly wasm: WebAssembly.Memory | null;
  buffer!: ArrayBufferLike;
  uint8!: Uint8Array;
  uint16!: Uint16Array;
  int32!: Int32Array;
  uint32!: Uint32Array;
  float32!: Float32Array;
  float64!: Float64Array;

  constructor(storage: WebAssembly.Memory | ArrayBufferLike) {
    this.wasm = 'buffer' in storage ? storage : null;
    this.#view('buffer' in storage ? storage.buffer : storage);
  }

  /** Grows to `pages`, keeping the contents. Throws a `RangeError`, and changes nothing, if that cannot be had. */
  growTo(pages: number): void {
    if (this.wasm) {
      this.wasm.grow(pages - this.buffer.byteLength / PAGE_BYTES);
      this.#view(this.wasm.buffer);
    } else {
      const grown = new Uint8Array(pages * PAGE_BYTES);
      grown.set(this.uint8);
      this.#view(grown.buffer);
    }
  }

  /** Copies the bytes of `array` to `pointer`, and gives that. */
  write(array: ArrayBufferView, pointer: number): number {
    this.uint8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), pointer);
    return pointer;
  }

  #view(buffer: ArrayBufferLike): void {
    this.buffer = buffer;
    this.uint8 = new Uint8Array(buffer);
    this.uint16 = new Uint16Array(buffer);
    this.int32 = new Int32Array(buffer);
    this.uint32 = new Uint32Array(buffer);
    this.float32 = new Float32Array(buffer);
    this.float64 = new Float64Array(buffer);
  }
}

/** A WebAssembly memory if one can be had, or else a plain buffer of the same size. */
export function createMemory(pages: number, maximumPages: number): KernelMemory {
  try {
    return new KernelMemory(new WebAssembly.Memory({ initial: pages, maximum: maximumPages }));
  } catch {
    // Each memory reserves gigabytes of address space: a page gets about 120, and a limited process none.
    return new KernelMemory(new ArrayBuffer(pages * PAGE_BYTES));
  }
}
