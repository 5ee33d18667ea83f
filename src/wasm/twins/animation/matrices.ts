// The twin of kernels/animation/matrices.ts, which has the laws. Both round alike, so they give the same bits.

import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../layouts/animation.js';
import type { KernelMemory } from '../../memory.js';

const composed = /* @__PURE__ */ new Float64Array(16);

/** One row of `m·(x, y, z, 0)`, where `row` is the element at which that row begins. */
export function combine(m: Float64Array, row: number, x: number, y: number, z: number): number {
  return m[row] * x + m[row + 4] * y + m[row + 8] * z;
}

/** `a·b`, where `a` is an element of `float64`, `b` one of `right`, and `out` one of `result`. */
function multiply(
  float64: Float64Array,
  a: number,
  right: ArrayLike<number>,
  b: number,
  out: number,
  result: Float32Array | Float64Array = float64,
): void {
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      const sum = combine(float64, a + row, right[b + column], right[b + column + 1], right[b + column + 2]);
      result[out + column + row] = column === 12 ? sum + float64[a + 12 + row] : sum;
    }
  }
}

/** Writes the upper three rows of `T·R·S·H`, from the local transform that begins at the element `at`. */
function composeLocal(locals: Float64Array, at: number, out: { [index: number]: number }): void {
  const x = locals[at + ROTATION];
  const y = locals[at + ROTATION + 1];
  const z = locals[at + ROTATION + 2];
  const w = locals[at + ROTATION + 3];
  const sx = locals[at + SCALE];
  const sy = locals[at + SCALE + 1];
  const sz = locals[at + SCALE + 2];
  out[0] = (1 - 2 * y * y - 2 * z * z) * sx;
  out[1] = (2 * x * y + 2 * w * z) * sx;
  out[2] = (2 * x * z - 2 * w * y) * sx;
  out[4] = (2 * x * y - 2 * w * z) * sy;
  out[5] = (1 - 2 * x * x - 2 * z * z) * sy;
  out[6] = (2 * y * z + 2 * w * x) * sy;
  out[8] = (2 * x * z + 2 * w * y) * sz;
  out[9] = (2 * y * z - 2 * w * x) * sz;
  out[10] = (1 - 2 * x * x - 2 * y * y) * sz;
  const isSheared = locals[at + SHEAR] !== 0 || locals[at + SHEAR + 1] !== 0 || locals[at + SHEAR + 2] !== 0;
  for (let row = 0; row < 3; row++) {
    out[12 + row] = locals[at + TRANSLATION + row];
    if (!isSheared) continue;
    out[8 + row] += out[row] * locals[at + SHEAR + 1] + out[4 + row] * locals[at + SHEAR + 2];
    out[4 + row] += out[row] * locals[at + SHEAR];
  }
}

export function resolveNodes(
  { float64, int32 }: KernelMemory,
  locals: number,
  steps: number,
  count: number,
  pins: number,
  _cells: number,
  worlds: number,
): void {
  const first = worlds >>> 3;
  for (let step = steps >>> 2; count > 0; count--, step += 2) {
    const node = int32[step];
    const pin = (pins >>> 3) + node * 16;
    if (pins !== 0 && float64[pin + 15] !== 0) {
      multiply(float64, first - 16, float64, pin, first + node * 16);
    } else {
      composeLocal(float64, (locals >>> 3) + node * LOCAL_SIZE, composed);
      multiply(float64, first + int32[step + 1] * 16, composed, 0, first + node * 16);
    }
  }
}

export function resolvePalette(
  { float64, uint32 }: KernelMemory,
  worlds: number,
  nodes: number,
  offsets: number,
  count: number,
  out: number,
): void {
  for (let entry = 0; entry < count; entry++) {
    const world = (worlds >>> 3) + uint32[(nodes >>> 2) + entry] * 16;
    multiply(float64, world, float64, (offsets >>> 3) + entry * 16, (out >>> 3) + entry * 16);
  }
}

export function resolveFloatPalette(
  { float32, float64, uint32 }: KernelMemory,
  worlds: number,
  nodes: number,
  offsets: number,
  count: number,
  out: number,
): void {
  for (let entry = 0; entry < count; entry++) {
    const world = (worlds >>> 3) + uint32[(nodes >>> 2) + entry] * 16;
    multiply(float64, world, float64, (offsets >>> 3) + entry * 16, (out >>> 2) + entry * 16, float32);
  }
}

export function narrowMatrices(
  { float32, float64 }: KernelMemory,
  matrices: number,
  count: number,
  origin: number,
  out: number,
): void {
  for (let index = 0; index < count * 16; index++) {
    const axis = (index % 16) - 12;
    const shift = axis >= 0 && axis < 3 ? float64[(origin >>> 3) + axis] : 0;
    float32[(out >>> 2) + index] = float64[(matrices >>> 3) + index] - shift;
  }
}

export function narrowRows({ float32, float64 }: KernelMemory, matrices: number, count: number, out: number): void {
  for (let index = 0; index < count * 12; index++) {
    const cell = (index % 4) * 4 + ((index % 12) >> 2);
    float32[(out >>> 2) + index] = float64[(matrices >>> 3) + Math.floor(index / 12) * 16 + cell];
  }
}
