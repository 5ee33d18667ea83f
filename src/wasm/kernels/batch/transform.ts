import { NORMALS } from '../../twins/batch/layout';
import { GREATEST_SQUARE, LEAST_SQUARE, turnTangent } from './frame';
import { combine3, demote, evens, everyThird, odds, splatW, splatX, splatY, splatZ, store3 } from './lanes';
import { cofactorScale, cofactorsXy, cofactorZ, transformDoubles } from './transform-doubles';

function column(matrix: usize, index: u32): v128 {
  return demote(v128.load(matrix + index * 32), v128.load(matrix + index * 32, 16));
}

export function transformPoints(matrix: usize, points: usize, out: usize, count: u32): void {
  const affine =
    load<f64>(matrix, 24) === 0 &&
    load<f64>(matrix, 56) === 0 &&
    load<f64>(matrix, 88) === 0 &&
    load<f64>(matrix, 120) === 1;
  if (affine) inline.always(transformTriples(matrix, points, out, count, true, false));
  else inline.always(transformTriples(matrix, points, out, count, true, true));
}

export function transformDirections(matrix: usize, directions: usize, out: usize, count: u32): void {
  inline.always(transformTriples(matrix, directions, out, count, false, false));
}

function finish(v: v128, translation: v128, moves: bool, divides: bool): v128 {
  const moved = moves ? f32x4.add(v, translation) : v;
  return divides ? f32x4.div(moved, splatW(moved)) : moved;
}

function transformTriples(matrix: usize, from: usize, out: usize, count: u32, moves: bool, divides: bool): void {
  const a = column(matrix, 0);
  const b = column(matrix, 1);
  const c = column(matrix, 2);
  const d = column(matrix, 3);
  for (; count >= 4; count -= 4, from += 48, out += 48) {
    const p = combine3(a, v128.load32_splat(from), b, v128.load32_splat(from, 4), c, v128.load32_splat(from, 8));
    const q = combine3(a, v128.load32_splat(from, 12), b, v128.load32_splat(from, 16), c, v128.load32_splat(from, 20));
    const r = combine3(a, v128.load32_splat(from, 24), b, v128.load32_splat(from, 28), c, v128.load32_splat(from, 32));
    const s = combine3(a, v128.load32_splat(from, 36), b, v128.load32_splat(from, 40), c, v128.load32_splat(from, 44));
    // Each store covers the spare lane of the one before, and the last ends with the block.
    const third = inline.always(finish(r, d, moves, divides));
    v128.store(out, inline.always(finish(p, d, moves, divides)));
    v128.store(out, inline.always(finish(q, d, moves, divides)), 12);
    v128.store(out, third, 24);
    store3(out + 36, inline.always(finish(s, d, moves, divides)));
  }
  for (; count > 0; count--, from += 12, out += 12) {
    const p = combine3(a, v128.load32_splat(from), b, v128.load32_splat(from, 4), c, v128.load32_splat(from, 8));
    store3(out, inline.always(finish(p, d, moves, divides)));
  }
}

function normalColumn(matrix: usize, index: u32, scale: f64): v128 {
  const scales = f64x2.splat(scale);
  return demote(f64x2.mul(cofactorsXy(matrix, index), scales), f64x2.splat(cofactorZ(matrix, index) * scale));
}

export function transformNormals(matrix: usize, normals: usize, out: usize, count: u32): void {
  const scale = cofactorScale(matrix);
  const a = normalColumn(matrix, 0, scale);
  const b = normalColumn(matrix, 1, scale);
  const c = normalColumn(matrix, 2, scale);
  while (count > 0) {
    const done = turnFours(a, b, c, normals, out, count);
    normals += done * 12;
    out += done * 12;
    count -= done;
    // The tail, or a block with a zero or extreme normal, goes one at a time through the same arithmetic.
    for (let left = min<u32>(count, 4); left > 0; left--, count--, normals += 12, out += 12) {
      const x = v128.load32_splat(normals);
      const turned = combine3(a, x, b, v128.load32_splat(normals, 4), c, v128.load32_splat(normals, 8));
      const squares = f32x4.mul(turned, turned);
      const square = f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2);
      if (square > LEAST_SQUARE && square < GREATEST_SQUARE)
        store3(out, f32x4.mul(turned, f32x4.splat(1 / sqrt(square))));
      else transformDoubles(NORMALS, matrix, normals, 4, out, 4, 1);
    }
  }
}

/** Turns normals four at a time, up to the first block that floats cannot hold, and gives how many it did. */
function turnFours(a: v128, b: v128, c: v128, from: usize, out: usize, count: u32): u32 {
  const ax = splatX(a);
  const ay = splatY(a);
  const az = splatZ(a);
  const bx = splatX(b);
  const by = splatY(b);
  const bz = splatZ(b);
  const cx = splatX(c);
  const cy = splatY(c);
  const cz = splatZ(c);
  const one = f32x4.splat(1);
  const least = f32x4.splat(LEAST_SQUARE);
  const greatest = f32x4.splat(GREATEST_SQUARE);
  let left = count;
  for (; left >= 4; left -= 4, from += 48, out += 48) {
    const u = everyThird(from);
    const v = everyThird(from + 4);
    const w = everyThird(from + 8);
    let x = combine3(ax, u, bx, v, cx, w);
    let y = combine3(ay, u, by, v, cy, w);
    let z = combine3(az, u, bz, v, cz, w);
    const squares = combine3(x, x, y, y, z, z);
    if (i32x4.bitmask(v128.and(f32x4.gt(squares, least), f32x4.lt(squares, greatest))) !== 15) break;
    const scales = f32x4.div(one, f32x4.sqrt(squares));
    x = f32x4.mul(x, scales);
    y = f32x4.mul(y, scales);
    z = f32x4.mul(z, scales);
    const xy = evens(x, y);
    const yz = odds(y, z);
    const zx = v128.shuffle<f32>(z, x, 0, 2, 5, 7);
    v128.store(out, evens(xy, zx));
    v128.store(out, v128.shuffle<f32>(yz, xy, 0, 2, 5, 7), 16);
    v128.store(out, odds(zx, yz), 32);
  }
  return count - left;
}

export function transformTangents(matrix: usize, tangents: usize, out: usize, count: u32): void {
  const a = column(matrix, 0);
  const b = column(matrix, 1);
  const c = column(matrix, 2);
  for (; count > 0; count--, tangents += 16, out += 16) v128.store(out, inline.always(turnTangent(a, b, c, tangents)));
}
