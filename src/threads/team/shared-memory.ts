// A pool's memory holds a counter, then for each thread its scratch space and its heap, then the arena. It never grows.
import { PADDING_BYTES, Region } from '../../batch/support/region.js';
import { adoptMemory, SCRATCH_BYTES } from '../../batch/support/workspace.js';
import { rangeError } from '../../errors/index.js';
import { Heap } from '../../wasm/heap.js';
import { KernelMemory, MAXIMUM_PAGES, PAGE_BYTES } from '../../wasm/memory.js';

const COUNTER_BYTES = 64;
/** The heaps hold the threads' copies of crowds' models. Phones refuse to reserve much, so this is for them all. */
const MOST_HEAP_BYTES = 2 ** 28;
/** How many times the arena's size a heap may be: a model takes more than one instance's posed vertices. */
const HEAP_TO_ARENA = 4;

/** What a thread needs to find its own part of a pool's memory. */
export interface SharedMemory {
  readonly wasm: WebAssembly.Memory;
  readonly heapBytes: number;
}

const startOf = (thread: number, heapBytes: number): number => COUNTER_BYTES + thread * (SCRATCH_BYTES + heapBytes);

/** Makes the memory for the caller, which is thread 0, and `workers` more. It gives the caller's heap, and the arena's part. */
export function createSharedMemory(
  workers: number,
  bytes: number,
): { shared: SharedMemory; heap: Heap; region: Region } {
  const threads = workers + 1;
  const spare = Math.max(0, MAXIMUM_PAGES * PAGE_BYTES - startOf(threads, 0) - bytes - PADDING_BYTES);
  const heapBytes = 64 * Math.floor(Math.min(HEAP_TO_ARENA * bytes, MOST_HEAP_BYTES / threads, spare / threads) / 64);
  const start = startOf(threads, heapBytes);
  const pages = Math.ceil((start + bytes + PADDING_BYTES) / PAGE_BYTES);
  let wasm: WebAssembly.Memory;
  try {
    wasm = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  } catch (cause) {
    const reason = `there is no room for a shared WebAssembly memory of ${bytes} bytes.`;
    throw rangeError('out-of-memory', 'createPool', reason, { bytes, cause });
  }
  const shared = { wasm, heapBytes };
  const heap = joinMemory(shared, 0);
  return { shared, heap, region: new Region(heap.memory, start, bytes) };
}

/** Makes this thread's batch calls work in place on the memory, and gives the thread's heap in it. */
export function joinMemory({ wasm, heapBytes }: SharedMemory, thread: number): Heap {
  const memory = new KernelMemory(wasm);
  const scratch = startOf(thread, heapBytes);
  adoptMemory(memory, scratch);
  return new Heap(memory, scratch + SCRATCH_BYTES, startOf(thread + 1, heapBytes));
}

/** Starts a task's count of claimed pieces. */
export function resetPieces({ int32 }: KernelMemory): void {
  Atomics.store(int32, 0, 0);
}

/** The number of a piece that no other thread has. They are given out in order. */
export function claimPiece({ int32 }: KernelMemory): number {
  return Atomics.add(int32, 0, 1);
}
