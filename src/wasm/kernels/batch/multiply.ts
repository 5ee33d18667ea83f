import { loadPair, loadTwice, mix, storePair } from './lanes';

/** The matrix with the columns `a` to `d`, times the column at `pointer`. */
function turnColumn(a: v128, b: v128, c: v128, d: v128, pointer: usize): v128 {
  const first = mix(a, v128.load32_splat(pointer), b, v128.load32_splat(pointer, 4));
  return f32x4.add(first, mix(c, v128.load32_splat(pointer, 8), d, v128.load32_splat(pointer, 12)));
}

/** One product. `out` may be either factor: a column of `right` is not read after its place is written. */
export function multiplyMatrix(left: usize, right: usize, out: usize): void {
  const a = v128.load(left);
  const b = v128.load(left, 16);
  const c = v128.load(left, 32);
  const d = v128.load(left, 48);
  v128.store(out, inline.always(turnColumn(a, b, c, d, right)));
  v128.store(out, inline.always(turnColumn(a, b, c, d, right + 16)), 16);
  v128.store(out, inline.always(turnColumn(a, b, c, d, right + 32)), 32);
  v128.store(out, inline.always(turnColumn(a, b, c, d, right + 48)), 48);
}

export function multiplyMatrices(a: usize, aStride: u32, b: usize, bStride: u32, out: usize, count: u32): void {
  for (; count > 0; count--, a += aStride, b += bStride, out += 64) inline.always(multiplyMatrix(a, b, out));
}

function combinePairs(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128, d: v128, w: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y)), f64x2.mul(c, z)), f64x2.mul(d, w));
}

export function multiplyDoubleMatrices(
  left: usize,
  leftStride: u32,
  leftWidth: u32,
  right: usize,
  rightStride: u32,
  rightWidth: u32,
  out: usize,
  outWidth: u32,
  count: u32,
): void {
  for (; count > 0; count--, left += leftStride, right += rightStride) {
    const aLow = loadPair(left, leftWidth);
    const aHigh = loadPair(left + 2 * leftWidth, leftWidth);
    const bLow = loadPair(left + 4 * leftWidth, leftWidth);
    const bHigh = loadPair(left + 6 * leftWidth, leftWidth);
    const cLow = loadPair(left + 8 * leftWidth, leftWidth);
    const cHigh = loadPair(left + 10 * leftWidth, leftWidth);
    const dLow = loadPair(left + 12 * leftWidth, leftWidth);
    const dHigh = loadPair(left + 14 * leftWidth, leftWidth);
    for (let column = right, index = 0; index < 4; index++, column += 4 * rightWidth, out += 4 * outWidth) {
      const x = loadTwice(column, rightWidth);
      const y = loadTwice(column + rightWidth, rightWidth);
      const z = loadTwice(column + 2 * rightWidth, rightWidth);
      const w = loadTwice(column + 3 * rightWidth, rightWidth);
      storePair(out, outWidth, combinePairs(aLow, x, bLow, y, cLow, z, dLow, w));
      storePair(out + 2 * outWidth, outWidth, combinePairs(aHigh, x, bHigh, y, cHigh, z, dHigh, w));
    }
  }
}
