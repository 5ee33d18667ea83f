// A pool's memory holds a counter, scratch space for each thread, the arena, and then whatever its threads add.

import { Region } from '../../batch/support/region.js';
import { adoptMemory, SCRATCH_BYTES } from '../../batch/support/workspace.js';
import { rangeError } from '../../errors/index.js';
import { KernelMemory, MAXIMUM_PAGES, PAGE_BYTES } from '../../wasm/memory.js';

const COUNTER_BYTES = 64;
/** Room to grow by, for the threads' copies of crowds' models. Some phones refuse to reserve all that there could be. */
const GROWTH_PAGES = 2 ** 14;

const scratchOf = (thread: number): number => COUNTER_BYTES + thread * SCRATCH_BYTES;

/** Makes the memory for the caller, which is thread 0, and `workers` more, and gives the arena's part of it. */
export function createSharedRegion(workers: number, bytes: number): Region {
  const start = scratchOf(workers + 1);
  // The extra page pays for the alignment of the arena's arrays.
  const initial = Math.ceil((start + bytes) / PAGE_BYTES) + 1;
  const maximum = Math.min(MAXIMUM_PAGES, initial + GROWTH_PAGES);
  let wasm: WebAssembly.Memory;
  try {
    wasm = new WebAssembly.Memory({ initial, maximum, shared: true });
  } catch (cause) {
    throw rangeError(
      'out-of-memory',
      'createPool',
      `there is no room for a shared WebAssembly memory of ${bytes} bytes.`,
      { bytes, cause },
    );
  }
  return new Region(joinMemory(wasm, 0), start, bytes);
}

/** Makes this thread's batch calls work in place on the memory as it is now, before it has grown. */
export function joinMemory(wasm: WebAssembly.Memory, thread: number): KernelMemory {
  const memory = new KernelMemory(wasm);
  adoptMemory(memory, scratchOf(thread));
  return memory;
}

/** Starts a task's count of claimed pieces. */
export function resetPieces({ int32 }: KernelMemory): void {
  Atomics.store(int32, 0, 0);
}

/** The number of a piece that no other thread has. They are given out in order. */
export function claimPiece({ int32 }: KernelMemory): number {
  return Atomics.add(int32, 0, 1);
}
