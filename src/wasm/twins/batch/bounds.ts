import type { KernelMemory } from '../../memory.js';

/** Widens the six floats at `box`, its least corner and then its greatest, to hold `count` points. NaN is skipped. */
export function bounds({ float32 }: KernelMemory, points: number, count: number, box: number): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = float32[(box >>> 2) + axis];
    let high = float32[(box >>> 2) + 3 + axis];
    for (let index = 0; index < count; index++) {
      const value = float32[(points >>> 2) + 3 * index + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    float32[(box >>> 2) + axis] = low + 0;
    float32[(box >>> 2) + 3 + axis] = high + 0;
  }
}
