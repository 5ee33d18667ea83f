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

/**
 * Resolves `count` nodes from the node `first` on. `parents` and `locals` point at that node, and `worlds` at node 0.
 * Gives the first node whose parent is neither −1 nor before it, or −1 if there is none.
 */
export function worldMatrices(
  memory: KernelMemory,
  parents: number,
  locals: number,
  worlds: number,
  first: number,
  count: number,
): number {
  for (let index = 0; index < count; index++) {
    const node = first + index;
    const parent = memory.int32[(parents >>> 2) + index];
    const local = locals + 64 * index;
    if (parent < -1 || parent >= node) return node;
    if (parent === -1) memory.uint8.copyWithin(worlds + 64 * node, local, local + 64);
    else multiplyMatrices(memory, worlds + 64 * parent, 0, local, 0, worlds + 64 * node, 1);
  }
  return -1;
}
