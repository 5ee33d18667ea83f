import * as mat4 from '../../../math/mat4/index.js';
import type { Mat4 } from '../../../types/index.js';
import type { KernelMemory } from '../../memory.js';

const m: Mat4 = /* @__PURE__ */ mat4.identity();

/**
 * Inverts `count` matrices. One that it cannot vouch for is copied to `out` as it is, and its index is added to the
 * list at `doubtful`, whose length is the result. Here those are the singular ones; the kernel, which works in floats,
 * also leaves those that are nearly singular or of extreme size.
 */
export function invertMatrices(
  { float32, uint32 }: KernelMemory,
  matrices: number,
  out: number,
  count: number,
  doubtful: number,
): number {
  let doubts = 0;
  for (let index = 0; index < count; index++) {
    mat4.load(float32, (matrices >>> 2) + 16 * index, m);
    if (mat4.tryInvert(m, m) === null) uint32[(doubtful >>> 2) + doubts++] = index;
    mat4.store(m, float32, (out >>> 2) + 16 * index);
  }
  return doubts;
}
