// The twin of kernels/animation/skin.ts, which has the laws.

import { MOST_INFLUENCES, PLAN_BYTES } from '../../layouts/animation.js';
import type { KernelMemory } from '../../memory.js';

export function skinPlanned(
  { float32, uint32 }: KernelMemory,
  palette: number,
  plan: number,
  distinct: number,
  out: number,
  count: number,
): void {
  let at = (plan + PLAN_BYTES) >>> 2;
  let free = distinct >>> 2;
  for (let size = 1; size <= MOST_INFLUENCES; size++) {
    for (let left = uint32[(plan >>> 2) + size - 1]; left > 0; left--, at += 3 + size * 2, free += 4) {
      for (let row = 0; row < 3; row++) {
        let sum = 0;
        for (let influence = at + 3; influence < at + 3 + size * 2; influence += 2) {
          const m = ((palette + uint32[influence]) >>> 2) + row;
          const turned = float32[m] * float32[at] + float32[m + 4] * float32[at + 1] + float32[m + 8] * float32[at + 2];
          sum += (turned + float32[m + 12]) * (size === 1 ? 1 : float32[influence + 1]);
        }
        float32[free + row] = sum;
      }
    }
  }
  for (let vertex = 0; vertex < count; vertex++) {
    const from = (distinct + uint32[at + vertex]) >>> 2;
    for (let row = 0; row < 3; row++) float32[(out >>> 2) + vertex * 3 + row] = float32[from + row];
  }
}
