import type { KernelMemory } from '../../memory.js';

/** The view whose numbers take `width` bytes each. */
export function numbersOf(memory: KernelMemory, width: number): Float32Array | Float64Array {
  return width === 8 ? memory.float64 : memory.float32;
}
