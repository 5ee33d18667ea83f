// Copies chosen rows from one array to another in JavaScript.
import type { NumberArray } from './kinds.js';

/** From here on, a quicker copy repays the making of views. */
const MANY_NUMBERS = 512;

/** The 32-bit words of an array. They copy faster than floats, which pass through doubles, and keep every bit. */
function wordsOf({ buffer, byteOffset, byteLength }: NumberArray): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}

function doublesOf({ buffer, byteOffset, byteLength }: NumberArray): Float64Array {
  return new Float64Array(buffer, byteOffset, Math.floor(byteLength / 8));
}

function copyWords(words: Int32Array, indices: NumberArray, first: number, size: number, out: Int32Array): void {
  for (let place = first, to = first * size; place < indices.length; place++) {
    let from = indices[place] * size;
    const end = from + size;
    for (; from + 4 <= end; from += 4, to += 4) {
      out[to] = words[from];
      out[to + 1] = words[from + 1];
      out[to + 2] = words[from + 2];
      out[to + 3] = words[from + 3];
    }
    while (from < end) out[to++] = words[from++];
  }
}

/**
 * Copies rows of 64 bytes as eight doubles, which takes half the moves, and gives how many it did. It stops at a row
 * that may read as NaN, whose bits an engine is free to change.
 */
function copyMatrices(doubles: Float64Array, indices: NumberArray, out: Float64Array): number {
  for (let place = 0; place < indices.length; place++) {
    const from = 8 * indices[place];
    const a = doubles[from];
    const b = doubles[from + 1];
    const c = doubles[from + 2];
    const d = doubles[from + 3];
    const e = doubles[from + 4];
    const f = doubles[from + 5];
    const g = doubles[from + 6];
    const h = doubles[from + 7];
    if (Number.isNaN(a + b + (c + d) + (e + f + (g + h)))) return place;
    const to = 8 * place;
    out[to] = a;
    out[to + 1] = b;
    out[to + 2] = c;
    out[to + 3] = d;
    out[to + 4] = e;
    out[to + 5] = f;
    out[to + 6] = g;
    out[to + 7] = h;
  }
  return indices.length;
}

/** Packs into `out` the rows of `array`, `size` numbers each, at `indices`, which must be in range. */
export function copyChosen(array: NumberArray, indices: NumberArray, size: number, out: NumberArray): void {
  const width = array.BYTES_PER_ELEMENT;
  if (width > 2 && size * indices.length > MANY_NUMBERS) {
    const areMatrices = size * width === 64 && array.byteOffset % 8 === 0 && out.byteOffset % 8 === 0;
    const done = areMatrices ? copyMatrices(doublesOf(array), indices, doublesOf(out)) : 0;
    copyWords(wordsOf(array), indices, done, (size * width) / 4, wordsOf(out));
    return;
  }
  for (let place = 0; place < indices.length; place++) {
    const start = indices[place] * size;
    for (let index = 0; index < size; index++) out[place * size + index] = array[start + index];
  }
}
