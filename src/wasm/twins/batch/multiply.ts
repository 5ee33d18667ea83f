import * as mat4 from '../../../math/mat4/index.js';
import type { Mat4 } from '../../../types/index.js';
import type { KernelMemory } from '../../memory.js';
import { numbersOf } from './numbers.js';

const left: Mat4 = /* @__PURE__ */ mat4.identity();
const right: Mat4 = /* @__PURE__ */ mat4.identity();

/** As `multiplyMatrices`, in doubles. A width is the bytes of each number, 4 or 8. */
export function multiplyDoubleMatrices(
  memory: KernelMemory,
  a: number,
  aStride: number,
  aWidth: number,
  b: number,
  bStride: number,
  bWidth: number,
  out: number,
  outWidth: number,
  count: number,
): void {
  for (let index = 0; index < count; index++) {
    mat4.load(numbersOf(memory, aWidth), (a + index * aStride) / aWidth, left);
    mat4.load(numbersOf(memory, bWidth), (b + index * bStride) / bWidth, right);
    mat4.store(mat4.multiply(left, right, left), numbersOf(memory, outWidth), out / outWidth + 16 * index);
  }
}

/** Writes `count` products `a·b`. A stride is in bytes: 64, or 0 for a side that is one matrix. */
export function multiplyMatrices(
  memory: KernelMemory,
  a: number,
  aStride: number,
  b: number,
  bStride: number,
  out: number,
  count: number,
): void {
  multiplyDoubleMatrices(memory, a, aStride, 4, b, bStride, 4, out, 4, count);
}
