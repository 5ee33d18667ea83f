import type { KernelMemory } from '../../wasm/memory.js';

/** Views of ranges of a memory. Making one costs as much as copying a hundred vertices, so they are kept until it grows. */
export class Views<View> {
  readonly #memory: KernelMemory;
  readonly #create: (buffer: ArrayBufferLike, pointer: number, length: number) => View;
  #buffer: ArrayBufferLike | undefined;
  readonly #byPointer = new Map<number, Map<number, View>>();
  /** A crowd asks for the same range again and again. */
  #last: View | undefined;
  #lastPointer = 0;
  #lastLength = -1;

  constructor(memory: KernelMemory, create: (buffer: ArrayBufferLike, pointer: number, length: number) => View) {
    this.#memory = memory;
    this.#create = create;
  }

  at(pointer: number, length: number): View {
    if (this.#buffer !== this.#memory.buffer) {
      this.#buffer = this.#memory.buffer;
      this.#byPointer.clear();
      this.#lastLength = -1;
    }
    if (pointer !== this.#lastPointer || length !== this.#lastLength) {
      this.#last = this.#byPointer.get(pointer)?.get(length) ?? this.#add(pointer, length);
      this.#lastPointer = pointer;
      this.#lastLength = length;
    }
    return this.#last as View;
  }

  #add(pointer: number, length: number): View {
    const view = this.#create(this.#memory.buffer, pointer, length);
    this.#byPointer.set(pointer, (this.#byPointer.get(pointer) ?? new Map()).set(length, view));
    return view;
  }
}
