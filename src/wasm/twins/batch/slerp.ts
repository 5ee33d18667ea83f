import * as quat from '../../../math/quat/index.js';
import type { Quat } from '../../../types/index.js';
import type { KernelMemory } from '../../memory.js';

const from: Quat = /* @__PURE__ */ quat.identity();
const to: Quat = /* @__PURE__ */ quat.identity();

/** Interpolates `count` pairs of rotations. `t` points at floats, `tStride` bytes apart: 4, or 0 for just one. */
export function slerp(
  { float32 }: KernelMemory,
  a: number,
  b: number,
  t: number,
  tStride: number,
  out: number,
  count: number,
): void {
  for (let index = 0; index < count; index++) {
    quat.load(float32, (a >>> 2) + 4 * index, from);
    quat.load(float32, (b >>> 2) + 4 * index, to);
    quat.store(quat.slerp(from, to, float32[(t + index * tStride) >>> 2], from), float32, (out >>> 2) + 4 * index);
  }
}
