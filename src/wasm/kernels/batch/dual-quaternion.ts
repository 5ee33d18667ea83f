// A joint's matrix is split into a stretch, which is blended linearly, and then a rigid motion, blended as a dual
// quaternion. The stretch holds whatever the rotation does not, so a vertex on one joint lands where its matrix says.
import { DUAL_JOINT_BYTES, DUAL_PART, STRETCH } from '../../layouts/batch';
import { turnNormal, turnTangent } from './frame';
import { combine3, cross, dot3, dot4, load3, minor, splatW, splatX, splatY, splatZ, store3 } from './lanes';

/** `v` at unit length, from any size; NaN if it is zero. */
function unit(v: v128): v128 {
  const sizes = f32x4.abs(v);
  const scaled = f32x4.div(v, f32x4.pmax(f32x4.pmax(splatX(sizes), splatY(sizes)), splatZ(sizes)));
  return f32x4.div(scaled, f32x4.sqrt(dot3(scaled, scaled)));
}

/** The rotation that follows the first two columns, both reversed under a mirror; none if they span no plane. */
function rotationOf(a: v128, b: v128, c: v128): v128 {
  let x = unit(a);
  const normal = cross(x, unit(b));
  if (!(f32x4.extract_lane(dot3(normal, normal), 0) > 1e-12)) return f32x4(0, 0, 0, 1);
  const z = unit(normal);
  if (f32x4.extract_lane(dot3(z, c), 0) < 0) x = f32x4.neg(x);
  const y = cross(z, x);

  // Each row is the quaternion times one of its own parts. The one with the largest part keeps its digits.
  const xx = f32x4.extract_lane(x, 0);
  const yy = f32x4.extract_lane(y, 1);
  const zz = f32x4.extract_lane(z, 2);
  const xy = f32x4.extract_lane(x, 1) + f32x4.extract_lane(y, 0);
  const xz = f32x4.extract_lane(x, 2) + f32x4.extract_lane(z, 0);
  const yz = f32x4.extract_lane(y, 2) + f32x4.extract_lane(z, 1);
  const wx = f32x4.extract_lane(y, 2) - f32x4.extract_lane(z, 1);
  const wy = f32x4.extract_lane(z, 0) - f32x4.extract_lane(x, 2);
  const wz = f32x4.extract_lane(x, 1) - f32x4.extract_lane(y, 0);
  let row = f32x4(xz, yz, 1 - xx - yy + zz, wz);
  if (xx + yy + zz > 0) row = f32x4(wx, wy, wz, 1 + xx + yy + zz);
  else if (xx >= yy && xx >= zz) row = f32x4(1 + xx - yy - zz, xy, xz, wx);
  else if (yy >= zz) row = f32x4(xy, 1 - xx + yy - zz, yz, wy);
  return f32x4.div(row, f32x4.sqrt(dot4(row, row)));
}

/** `v` turned by the unit quaternion `q`. The fourth lane is kept. */
function rotate(q: v128, v: v128): v128 {
  const half = cross(q, f32x4.add(cross(q, v), f32x4.mul(splatW(q), v)));
  return v128.shuffle<f32>(f32x4.add(v, f32x4.add(half, half)), v, 0, 1, 2, 7);
}

export function prepareDualQuaternions(matrices: usize, jointCount: u32, palette: usize): void {
  for (; jointCount > 0; jointCount--, matrices += 64, palette += DUAL_JOINT_BYTES) {
    const real = rotationOf(load3(matrices), load3(matrices + 16), load3(matrices + 32));
    const half = f32x4.mul(load3(matrices + 48), f32x4.splat(0.5));
    const dual = f32x4.add(f32x4.mul(half, splatW(real)), cross(half, real));
    v128.store(palette, real);
    v128.store(palette, f32x4.replace_lane(dual, 3, -f32x4.extract_lane(dot3(half, real), 0)), DUAL_PART);
    const back = f32x4.mul(real, f32x4(-1, -1, -1, 1));
    for (let at: u32 = 0; at < 48; at += 16) v128.store(palette + at, rotate(back, load3(matrices + at)), STRETCH);
  }
}

export function skinDualQuaternion(
  palette: usize,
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
  const zero = f32x4.splat(0);
  for (let vertex: u32 = 0; vertex < count; vertex++, joints += 2 * influences, weights += 4 * influences) {
    let strongest: u32 = 0;
    let greatest = load<u32>(weights) << 1;
    for (let slot: u32 = 1; slot < influences; slot++) {
      // Without their signs, floats are ordered as their bits are.
      const size = load<u32>(weights + slot * 4) << 1;
      strongest = select<u32>(slot, strongest, size > greatest);
      greatest = max(size, greatest);
    }
    const pivot = v128.load(palette + u32(load<u16>(joints + strongest * 2)) * DUAL_JOINT_BYTES);

    let real = zero;
    let dual = zero;
    let a = zero;
    let b = zero;
    let c = zero;
    let total = zero;
    for (let slot: u32 = 0; slot < influences; slot++) {
      if (load<u32>(weights + slot * 4) === 0) continue;
      const weight = v128.load32_splat(weights + slot * 4);
      const joint = palette + u32(load<u16>(joints + slot * 2)) * DUAL_JOINT_BYTES;
      const rotation = v128.load(joint);
      const signed = v128.xor(weight, i32x4.shl(f32x4.lt(dot4(rotation, pivot), zero), 31));
      real = f32x4.add(real, f32x4.mul(rotation, signed));
      dual = f32x4.add(dual, f32x4.mul(v128.load(joint, DUAL_PART), signed));
      a = f32x4.add(a, f32x4.mul(v128.load(joint, STRETCH), weight));
      b = f32x4.add(b, f32x4.mul(v128.load(joint, STRETCH + 16), weight));
      c = f32x4.add(c, f32x4.mul(v128.load(joint, STRETCH + 32), weight));
      total = f32x4.add(total, weight);
    }
    real = f32x4.div(real, total);
    const squares = dot4(real, real);
    if (f32x4.extract_lane(total, 0) === 0 || f32x4.extract_lane(squares, 0) === 0) {
      real = f32x4(0, 0, 0, 1);
      dual = zero;
      a = f32x4(1, 0, 0, 0);
      b = f32x4(0, 1, 0, 0);
      c = f32x4(0, 0, 1, 0);
    } else {
      const share = f32x4.div(f32x4.splat(1), total);
      const scale = f32x4.div(f32x4.splat(1), f32x4.sqrt(squares));
      real = f32x4.mul(real, scale);
      dual = f32x4.mul(f32x4.mul(dual, share), scale);
      a = f32x4.mul(a, share);
      b = f32x4.mul(b, share);
      c = f32x4.mul(c, share);
    }

    if (positions) {
      const at = positions + vertex * 12;
      const stretched = combine3(a, v128.load32_splat(at), b, v128.load32_splat(at, 4), c, v128.load32_splat(at, 8));
      const half = f32x4.add(minor(splatW(real), dual, splatW(dual), real), cross(real, dual));
      store3(outPositions + vertex * 12, f32x4.add(inline.always(rotate(real, stretched)), f32x4.add(half, half)));
    }
    if (normals) {
      const normal = inline.always(turnNormal(a, b, c, normals + vertex * 12));
      store3(outNormals + vertex * 12, inline.always(rotate(real, normal)));
    }
    if (tangents) {
      const tangent = inline.always(turnTangent(a, b, c, tangents + vertex * 16));
      v128.store(outTangents + vertex * 16, inline.always(rotate(real, tangent)));
    }
  }
}
