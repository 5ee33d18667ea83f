import { turnNormal, turnTangent } from './frame';
import { load3, mix, store3 } from './lanes';

/** The bits of the weights 1, 0. */
const WHOLE_WEIGHT: u64 = 0x3f800000;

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
  if (influences === 4) inline.always(skinPositions(matrices, joints, weights, 4, positions, outPositions, count));
  else inline.always(skinPositions(matrices, joints, weights, 8, positions, outPositions, count));
  if (normals || tangents) {
    skinFrames(matrices, joints, weights, influences, normals, tangents, outNormals, outTangents, count);
  }
}

/** The point `x, y, z` under the matrix of `joint`. */
function place(matrices: usize, joint: u32, x: v128, y: v128, z: v128): v128 {
  const matrix = matrices + joint * 64;
  const first = f32x4.add(f32x4.mul(v128.load(matrix), x), f32x4.mul(v128.load(matrix, 16), y));
  return f32x4.add(first, f32x4.add(f32x4.mul(v128.load(matrix, 32), z), v128.load(matrix, 48)));
}

// Influences are taken in pairs, and a pair of zero weights is skipped: most real vertices have one or two joints.
function skinPositions(
  matrices: usize,
  joints: usize,
  weights: usize,
  influences: u32,
  positions: usize,
  out: usize,
  count: u32,
): void {
  const end = positions + count * 12;
  for (; positions !== end; joints += 2 * influences, weights += 4 * influences, positions += 12, out += 12) {
    const x = v128.load32_splat(positions);
    const y = v128.load32_splat(positions, 4);
    const z = v128.load32_splat(positions, 8);
    const first = inline.always(place(matrices, load<u16>(joints), x, y, z));
    const second = load<u64>(weights, 8);
    const rest: u64 = influences === 8 ? load<u64>(weights, 16) | load<u64>(weights, 24) : 0;
    if ((second | rest) === 0 && load<u64>(weights) === WHOLE_WEIGHT) {
      store3(out, first);
      continue;
    }
    let u = v128.load32_splat(weights);
    let v = v128.load32_splat(weights, 4);
    let total = f32x4.add(u, v);
    let sum = mix(first, u, inline.always(place(matrices, load<u16>(joints, 2), x, y, z)), v);
    if (second) {
      u = v128.load32_splat(weights, 8);
      v = v128.load32_splat(weights, 12);
      const third = inline.always(place(matrices, load<u16>(joints, 4), x, y, z));
      sum = f32x4.add(sum, mix(third, u, inline.always(place(matrices, load<u16>(joints, 6), x, y, z)), v));
      total = f32x4.add(total, f32x4.add(u, v));
    }
    if (rest) {
      for (let slot: u32 = 4; slot < 8; slot++) {
        u = v128.load32_splat(weights + slot * 4);
        sum = f32x4.add(sum, f32x4.mul(inline.always(place(matrices, load<u16>(joints + slot * 2), x, y, z)), u));
        total = f32x4.add(total, u);
      }
    }
    if (i32x4.extract_lane(total, 0) << 1) store3(out, f32x4.div(sum, total));
    else store3(out, load3(positions));
  }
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
