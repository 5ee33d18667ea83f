import { privateHeap } from '../wasm/heap.js';
import { batchKernels } from '../wasm/modules/batch.js';
import { arenaWorkspace } from './support/workspace.js';

/**
 * What runs the batches: `'simd'`, or `'javascript'` where WebAssembly is forbidden or no memory can be had for it.
 * Given an array of an arena, it answers for that arena, which may have been refused a memory of its own.
 */
export function backend(array?: ArrayBufferView): 'simd' | 'javascript' {
  const arena = array && arenaWorkspace(array.buffer);
  return batchKernels.backendOn((arena ?? privateHeap()).memory);
}
