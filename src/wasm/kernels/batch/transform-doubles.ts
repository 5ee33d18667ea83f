import { NORMALS, POINTS } from '../../layouts/batch';
import { loadTwice, storePair } from './lanes';

// A column of cofactors is the cross product of the matrix's two other columns.

function next(matrix: usize, index: u32, steps: u32): usize {
  return matrix + ((index + steps) % 3) * 32;
}

export function cofactorsXy(matrix: usize, index: u32): v128 {
  const a = next(matrix, index, 1);
  const b = next(matrix, index, 2);
  const x = load<f64>(a, 8) * load<f64>(b, 16) - load<f64>(a, 16) * load<f64>(b, 8);
  return f64x2(x, load<f64>(a, 16) * load<f64>(b) - load<f64>(a) * load<f64>(b, 16));
}

export function cofactorZ(matrix: usize, index: u32): f64 {
  const a = next(matrix, index, 1);
  const b = next(matrix, index, 2);
  return load<f64>(a) * load<f64>(b, 8) - load<f64>(a, 8) * load<f64>(b);
}

function sumOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The factor that brings the cofactors to about one, and turns them over under a mirror. */
export function cofactorScale(matrix: usize): f64 {
  let size: f64 = 0;
  for (let index: u32 = 0; index < 3; index++) {
    size += sumOf(f64x2.abs(cofactorsXy(matrix, index))) + abs(cofactorZ(matrix, index));
  }
  const volume =
    sumOf(f64x2.mul(v128.load(matrix), cofactorsXy(matrix, 0))) + load<f64>(matrix, 16) * cofactorZ(matrix, 0);
  return size > 0 ? select<f64>(-1, 1, volume < 0) / size : 1;
}

function combinePairs(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y)), f64x2.mul(c, z));
}

export function transformDoubles(
  kind: u32,
  matrix: usize,
  from: usize,
  width: u32,
  out: usize,
  outWidth: u32,
  count: u32,
): void {
  let aLow = v128.load(matrix);
  let aHigh = v128.load(matrix, 16);
  let bLow = v128.load(matrix, 32);
  let bHigh = v128.load(matrix, 48);
  let cLow = v128.load(matrix, 64);
  let cHigh = v128.load(matrix, 80);
  if (kind === NORMALS) {
    const scale = cofactorScale(matrix);
    aLow = f64x2.mul(cofactorsXy(matrix, 0), f64x2.splat(scale));
    bLow = f64x2.mul(cofactorsXy(matrix, 1), f64x2.splat(scale));
    cLow = f64x2.mul(cofactorsXy(matrix, 2), f64x2.splat(scale));
    aHigh = f64x2.splat(cofactorZ(matrix, 0) * scale);
    bHigh = f64x2.splat(cofactorZ(matrix, 1) * scale);
    cHigh = f64x2.splat(cofactorZ(matrix, 2) * scale);
  }
  for (; count > 0; count--, from += 3 * width, out += 3 * outWidth) {
    const x = loadTwice(from, width);
    const y = loadTwice(from + width, width);
    const z = loadTwice(from + 2 * width, width);
    let low = combinePairs(aLow, x, bLow, y, cLow, z);
    let high = combinePairs(aHigh, x, bHigh, y, cHigh, z);
    let divisor: f64 = 1;
    if (kind === POINTS) {
      low = f64x2.add(low, v128.load(matrix, 96));
      high = f64x2.add(high, v128.load(matrix, 112));
      divisor = f64x2.extract_lane(high, 1);
    } else if (kind === NORMALS) {
      divisor = lengthOf(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1), f64x2.extract_lane(high, 0));
      if (divisor === 0) divisor = 1;
    }
    let last = f64x2.extract_lane(high, 0);
    if (divisor !== 1) {
      low = f64x2.div(low, f64x2.splat(divisor));
      last /= divisor;
    }
    storePair(out, outWidth, low);
    if (outWidth === 8) store<f64>(out, last, 16);
    else store<f32>(out, f32(last), 8);
  }
}

function lengthOf(x: f64, y: f64, z: f64): f64 {
  const square = x * x + y * y + z * z;
  if (square > 1e-290 && square < 1e290) return sqrt(square);
  const size = max(max(abs(x), abs(y)), abs(z));
  return size > 0 ? size * sqrt((x / size) * (x / size) + (y / size) * (y / size) + (z / size) * (z / size)) : size;
}
