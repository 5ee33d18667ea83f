import { turnNormal, turnTangent } from './frame';
import { evens, load3, mix, odds, store3 } from './lanes';

export function findJointPast(joints: usize, length: u32, jointCount: u32): i32 {
  let index: u32 = 0;
  if (jointCount > 0xffff) return -1;
  const limit = i16x8.splat(i16(jointCount));
  for (; index + 32 <= length; index += 32) {
    const at = joints + index * 2;
    const first = i16x8.max_u(v128.load(at), v128.load(at, 16));
    const greatest = i16x8.max_u(first, i16x8.max_u(v128.load(at, 32), v128.load(at, 48)));
    if (v128.any_true(i16x8.ge_u(greatest, limit))) break;
  }
  for (; index < length; index++) if (u32(load<u16>(joints + index * 2)) >= jointCount) return index;
  return -1;
}

export function skinLinear(
  matrices: usize,
  joints: usize,
  weights: usize,
  influences: u32,
  positions: usize,
  normals: usize,
  tangents: usize,
  outPositions: usize,
  outNormals: usize,
  outTangents: usize,
  count: u32,
): void {
  skinPositions(matrices, joints, weights, influences, positions, outPositions, count);
  if (normals || tangents) {
    skinFrames(matrices, joints, weights, influences, normals, tangents, outNormals, outTangents, count);
  }
}

/** The point `x, y, z` under the matrix of `joint`, times the weight at `weight`. */
function pull(matrices: usize, joint: u32, weight: v128, x: v128, y: v128, z: v128): v128 {
  const matrix = matrices + joint * 64;
  const first = mix(v128.load(matrix), x, v128.load(matrix, 16), y);
  return f32x4.mul(f32x4.add(first, f32x4.add(f32x4.mul(v128.load(matrix, 32), z), v128.load(matrix, 48))), weight);
}

/** The weighted sum for four influences. Zero weights at the end are skipped: most real vertices have one or two joints. */
function blend(matrices: usize, joints: usize, weights: usize, position: usize): v128 {
  const x = v128.load32_splat(position);
  const y = v128.load32_splat(position, 4);
  const z = v128.load32_splat(position, 8);
  const later = load<u64>(weights, 8);
  let sum = inline.always(pull(matrices, load<u16>(joints), v128.load32_splat(weights), x, y, z));
  if ((later | load<u32>(weights, 4)) === 0) return sum;
  sum = f32x4.add(sum, inline.always(pull(matrices, load<u16>(joints, 2), v128.load32_splat(weights, 4), x, y, z)));
  if (later === 0) return sum;
  const third = inline.always(pull(matrices, load<u16>(joints, 4), v128.load32_splat(weights, 8), x, y, z));
  const fourth = inline.always(pull(matrices, load<u16>(joints, 6), v128.load32_splat(weights, 12), x, y, z));
  return f32x4.add(sum, f32x4.add(third, fourth));
}

/** The sums of the neighbours in `a`, then in `b`. */
function addPairs(a: v128, b: v128): v128 {
  return f32x4.add(evens(a, b), odds(a, b));
}

/** Whether each total is one but for rounding, within four floats below and two above, and so need not be divided by. */
function areWhole(totals: v128): bool {
  const shifted = i32x4.add(totals, i32x4.splat(0x80000000 - 0x3f7ffffc));
  return i32x4.bitmask(i32x4.gt_s(shifted, i32x4.splat(0x80000006))) === 0;
}

function skinPositions(
  matrices: usize,
  joints: usize,
  weights: usize,
  influences: u32,
  positions: usize,
  out: usize,
  count: u32,
): void {
  for (let vertex: u32 = 0; vertex < count; ) {
    if (influences === 4) {
      const at = vertex * 12;
      vertex += skinFours(
        matrices,
        joints + vertex * 8,
        weights + vertex * 16,
        positions + at,
        out + at,
        count - vertex,
      );
    }
    // The tail, a block with an odd total, and vertices of eight influences go one at a time.
    for (const end = min(count, vertex + 4); vertex < end; vertex++) {
      const indices = joints + vertex * influences * 2;
      const shares = weights + vertex * influences * 4;
      const position = positions + vertex * 12;
      let sum = inline.always(blend(matrices, indices, shares, position));
      let total = v128.load(shares);
      if (influences === 8 && v128.any_true(v128.load(shares, 16))) {
        sum = f32x4.add(sum, inline.always(blend(matrices, indices + 8, shares + 16, position)));
        total = f32x4.add(total, v128.load(shares, 16));
      }
      total = addPairs(total, total);
      total = addPairs(total, total);
      if (!areWhole(total)) sum = f32x4.extract_lane(total, 0) === 0 ? load3(position) : f32x4.div(sum, total);
      store3(out + vertex * 12, sum);
    }
  }
}

/** Skins vertices of four influences, up to the first four whose weights are not whole, and gives how many it did. */
function skinFours(matrices: usize, joints: usize, weights: usize, positions: usize, out: usize, count: u32): u32 {
  const start = weights;
  const end = weights + (count & ~3) * 16;
  if (weights !== end)
    do {
      const first = addPairs(v128.load(weights), v128.load(weights, 16));
      if (!areWhole(addPairs(first, addPairs(v128.load(weights, 32), v128.load(weights, 48))))) break;
      store3(out, inline.always(blend(matrices, joints, weights, positions)));
      store3(out + 12, inline.always(blend(matrices, joints + 8, weights + 16, positions + 12)));
      store3(out + 24, inline.always(blend(matrices, joints + 16, weights + 32, positions + 24)));
      store3(out + 36, inline.always(blend(matrices, joints + 24, weights + 48, positions + 36)));
      joints += 32;
      weights += 64;
      positions += 48;
      out += 48;
    } while (weights !== end);
  return u32(weights - start) >> 4;
}

function skinFrames(
  matrices: usize,
  joints: usize,
  weights: usize,
  influences: u32,
  normals: usize,
  tangents: usize,
  outNormals: usize,
  outTangents: usize,
  count: u32,
): void {
  for (let vertex: u32 = 0; vertex < count; vertex++, joints += 2 * influences, weights += 4 * influences) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let total = a;
    for (let slot: u32 = 0; slot < influences; slot += 2) {
      if (load<u64>(weights + slot * 4) === 0) continue;
      const u = v128.load32_splat(weights + slot * 4);
      const v = v128.load32_splat(weights + slot * 4, 4);
      const first = matrices + u32(load<u16>(joints + slot * 2)) * 64;
      const second = matrices + u32(load<u16>(joints + slot * 2, 2)) * 64;
      a = f32x4.add(a, mix(v128.load(first), u, v128.load(second), v));
      b = f32x4.add(b, mix(v128.load(first, 16), u, v128.load(second, 16), v));
      c = f32x4.add(c, mix(v128.load(first, 32), u, v128.load(second, 32), v));
      total = f32x4.add(total, f32x4.add(u, v));
    }
    // The results are normalized, so only the sign of the total matters.
    const sum = f32x4.extract_lane(total, 0);
    if (sum <= 0) {
      a = sum < 0 ? f32x4.neg(a) : f32x4(1, 0, 0, 0);
      b = sum < 0 ? f32x4.neg(b) : f32x4(0, 1, 0, 0);
      c = sum < 0 ? f32x4.neg(c) : f32x4(0, 0, 1, 0);
    }
    if (normals) store3(outNormals + vertex * 12, inline.always(turnNormal(a, b, c, normals + vertex * 12)));
    if (tangents) v128.store(outTangents + vertex * 16, inline.always(turnTangent(a, b, c, tangents + vertex * 16)));
  }
}
