import type { KernelMemory } from '../../memory.js';

/**
 * Writes `length` floats of `base` plus each target times its weight. `targets` points at `targetCount` unsigned
 * pointers, and `weights` at as many floats. A target of weight zero is not read.
 */
export function morph(
  { float32, uint32 }: KernelMemory,
  base: number,
  targets: number,
  weights: number,
  targetCount: number,
  out: number,
  length: number,
): void {
  for (let index = 0; index < length; index++) {
    let sum = float32[(base >>> 2) + index];
    for (let target = 0; target < targetCount; target++) {
      const weight = float32[(weights >>> 2) + target];
      if (weight !== 0) sum += weight * float32[(uint32[(targets >>> 2) + target] >>> 2) + index];
    }
    float32[(out >>> 2) + index] = sum;
  }
}
