import { privateHeap } from './heap.js';

let registry: FinalizationRegistry<Set<number>> | undefined;

function freeAll(pointers: Set<number>): void {
  for (const pointer of pointers) privateHeap().free(pointer);
  pointers.clear();
}

/**
 * The blocks of the private memory that one model or tree owns. They are freed when this object is collected.
 * Finalizers never run inside a synchronous loop, so `dispose` frees them at once.
 */
export class Blocks {
  readonly #pointers = new Set<number>();

  /** As `Heap.allocate`. */
  allocate(bytes: number): number {
    return this.#own(privateHeap().allocate(bytes));
  }

  /** As `Heap.store`. */
  store(array: ArrayBufferView): number {
    return this.#own(privateHeap().store(array));
  }

  /** Frees every block. More may be allocated afterwards. */
  dispose(): void {
    registry?.unregister(this);
    freeAll(this.#pointers);
  }

  #own(pointer: number): number {
    if (this.#pointers.size === 0) {
      registry ??= new FinalizationRegistry(freeAll);
      registry.register(this, this.#pointers, this);
    }
    this.#pointers.add(pointer);
    return pointer;
  }
}
