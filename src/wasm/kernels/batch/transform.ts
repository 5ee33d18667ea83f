import { NORMALS } from '../../layouts/batch';
import { turnTangent } from './frame';
import {
  combine3,
  combineMoved,
  demote,
  dot3,
  evens,
  everyThird,
  highHalves,
  load3,
  lowHalves,
  odds,
  splatW,
  splatX,
  splatY,
  splatZ,
  store3,
} from './lanes';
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
  if (affine) transformAffine(matrix, column(matrix, 3), points, out, count);
  else project(matrix, points, out, count);
}

export function transformDirections(matrix: usize, directions: usize, out: usize, count: u32): void {
  transformAffine(matrix, f32x4.splat(0), directions, out, count);
}

// Twelve packed floats fill three vectors, whose lanes hold x y z x, y z x y and z x y z.

function xyzx(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 0, 1, 2, 0);
}

function yzxy(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 1);
}

function zxyz(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 2, 0, 1, 2);
}

/** The x of `a`, the y of `b` and the z of `c`. */
function diagonal(a: v128, b: v128, c: v128): v128 {
  return v128.shuffle<f32>(v128.shuffle<f32>(a, b, 0, 5, 2, 3), c, 0, 1, 6, 7);
}

/**
 * Each coordinate is made from itself, the next and the one before, by the matrix's three diagonals. The results then
 * lie as the inputs do, and no lane is wasted.
 */
function transformAffine(matrix: usize, moves: v128, from: usize, out: usize, count: u32): void {
  const own = diagonal(column(matrix, 0), column(matrix, 1), column(matrix, 2));
  const next = diagonal(column(matrix, 1), column(matrix, 2), column(matrix, 0));
  const before = diagonal(column(matrix, 2), column(matrix, 0), column(matrix, 1));
  const end = from + (count & ~3) * 12;
  if (from !== end)
    do {
      const p = v128.load(from);
      const q = v128.load(from, 16);
      const r = v128.load(from, 32);
      const second = v128.load(from, 8);
      const third = v128.load(from, 24);
      const early = lowHalves(p, q);
      const late = highHalves(q, r);
      let u = v128.shuffle<f32>(p, early, 1, 2, 4, 6);
      let v = v128.shuffle<f32>(p, early, 2, 0, 5, 7);
      v128.store(out, combineMoved(xyzx(next), u, xyzx(before), v, xyzx(own), p, xyzx(moves)));
      u = v128.shuffle<f32>(second, third, 3, 1, 5, 6);
      v = v128.shuffle<f32>(second, third, 1, 2, 6, 4);
      v128.store(out, combineMoved(yzxy(next), u, yzxy(before), v, yzxy(own), q, yzxy(moves)), 16);
      u = v128.shuffle<f32>(late, r, 0, 2, 7, 5);
      v = v128.shuffle<f32>(late, r, 1, 3, 5, 6);
      v128.store(out, combineMoved(zxyz(next), u, zxyz(before), v, zxyz(own), r, zxyz(moves)), 32);
      from += 48;
      out += 48;
    } while (from !== end);
  for (count &= 3; count > 0; count--, from += 12, out += 12) {
    const p = load3(from);
    store3(out, combineMoved(next, yzxy(p), before, zxyz(p), own, p, moves));
  }
}

function project(matrix: usize, from: usize, out: usize, count: u32): void {
  const a = column(matrix, 0);
  const b = column(matrix, 1);
  const c = column(matrix, 2);
  const d = column(matrix, 3);
  for (const end = from + count * 12; from !== end; from += 12, out += 12) {
    const p = combineMoved(a, v128.load32_splat(from), b, v128.load32_splat(from, 4), c, v128.load32_splat(from, 8), d);
    store3(out, f32x4.div(p, splatW(p)));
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
      const squares = dot3(turned, turned);
      if (areModerate(squares)) store3(out, f32x4.mul(turned, f32x4.div(f32x4.splat(1), f32x4.sqrt(squares))));
      else transformDoubles(NORMALS, matrix, normals, 4, out, 4, 1);
    }
  }
}

/** Whether each lies from 2⁻⁶³ to 2⁶⁵. This sum has its top bit set for just those exponents. */
function areModerate(squares: v128): bool {
  return i32x4.bitmask(i32x4.add(i32x4.add(squares, squares), i32x4.splat(0x40000000))) === 15;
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
  let left = count;
  if (left >= 4)
    do {
      const u = everyThird(from);
      const v = everyThird(from + 4);
      const w = everyThird(from + 8);
      let x = combine3(ax, u, bx, v, cx, w);
      let y = combine3(ay, u, by, v, cy, w);
      let z = combine3(az, u, bz, v, cz, w);
      const squares = combine3(x, x, y, y, z, z);
      if (!areModerate(squares)) break;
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
      left -= 4;
      from += 48;
      out += 48;
    } while (left >= 4);
  return count - left;
}

export function transformTangents(matrix: usize, tangents: usize, out: usize, count: u32): void {
  const a = column(matrix, 0);
  const b = column(matrix, 1);
  const c = column(matrix, 2);
  for (; count > 0; count--, tangents += 16, out += 16) v128.store(out, inline.always(turnTangent(a, b, c, tangents)));
}
