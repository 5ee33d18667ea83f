import type { Block } from './gaps.js';
import { type Heap, privateHeap } from './heap.js';
import { addPressure, removePressure } from './pressure.js';

interface Owned {
  readonly heap: Heap;
  readonly blocks: Block[];
}

let registry: FinalizationRegistry<Owned> | undefined;

function releaseAll({ heap, blocks }: Owned): void {
  const before = heap.bytesInUse;
  for (const block of blocks) heap.release(block);
  removePressure(before - heap.bytesInUse);
}

/**
 * The blocks of a heap that one model or tree owns. They are freed when this object is collected.
 * Finalizers never run inside a synchronous loop, so `dispose` frees them at once.
 */
export class Blocks {
  readonly #heap: Heap | undefined;
  #owned: Owned | undefined;

  /** The heap is the private one unless given. */
  constructor(heap?: Heap) {
    this.#heap = heap;
  }

  /** As `Heap.allocate`. */
  allocate(bytes: number): number {
    const { heap, blocks } = this.#owned ?? this.#register();
    const block = heap.take(bytes);
    blocks.push(block);
    addPressure(block.size);
    return block.start;
  }

  /** As `Heap.store`. */
  store(array: ArrayBufferView): number {
    const pointer = this.allocate(array.byteLength);
    return (this.#owned as Owned).heap.memory.write(array, pointer);
  }

  /** Frees every block. More may be allocated afterwards. */
  dispose(): void {
    if (!this.#owned) return;
    registry?.unregister(this);
    releaseAll(this.#owned);
    this.#owned = undefined;
  }

  #register(): Owned {
    this.#owned = { heap: this.#heap ?? privateHeap(), blocks: [] };
    registry ??= new FinalizationRegistry(releaseAll);
    registry.register(this, this.#owned, this);
    return this.#owned;
  }
}
