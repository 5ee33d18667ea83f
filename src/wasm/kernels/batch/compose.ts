import { evens, everyThird, highHalves, load3, lowHalves, odds, storeColumns } from './lanes';

export function composeMatrices(translations: usize, rotations: usize, scales: usize, out: usize, count: u32): void {
  let index: u32 = 0;
  for (; index + 4 <= count; index += 4) inline.always(composeFour(translations, rotations, scales, out, index, 1));
  for (; index < count; index++) inline.always(composeFour(translations, rotations, scales, out, index, 0));
}

function scalesAt(pointer: usize, step: u32): v128 {
  return step ? everyThird(pointer) : v128.load32_splat(pointer);
}

/** A lane for each of four matrices. With a `step` of 0 every lane holds the same one: that is the tail. */
function composeFour(translations: usize, rotations: usize, scales: usize, out: usize, index: u32, step: u32): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  let x = zero;
  let y = zero;
  let z = zero;
  let w = one;
  if (rotations) {
    const at = rotations + index * 16;
    const p = v128.load(at);
    const q = step ? v128.load(at, 16) : p;
    const r = step ? v128.load(at, 32) : p;
    const s = step ? v128.load(at, 48) : p;
    x = evens(lowHalves(p, q), lowHalves(r, s));
    y = odds(lowHalves(p, q), lowHalves(r, s));
    z = evens(highHalves(p, q), highHalves(r, s));
    w = odds(highHalves(p, q), highHalves(r, s));
  }
  const x2 = f32x4.add(x, x);
  const y2 = f32x4.add(y, y);
  const z2 = f32x4.add(z, z);
  const xx = f32x4.mul(x, x2);
  const yy = f32x4.mul(y, y2);
  const zz = f32x4.mul(z, z2);
  const xy = f32x4.mul(x, y2);
  const xz = f32x4.mul(x, z2);
  const yz = f32x4.mul(y, z2);
  const wx = f32x4.mul(w, x2);
  const wy = f32x4.mul(w, y2);
  const wz = f32x4.mul(w, z2);

  const matrix = out + index * 64;
  let size = scales ? scalesAt(scales + index * 12, step) : one;
  x = f32x4.mul(f32x4.sub(one, f32x4.add(yy, zz)), size);
  y = f32x4.mul(f32x4.add(xy, wz), size);
  z = f32x4.mul(f32x4.sub(xz, wy), size);
  inline.always(storeColumns(matrix, step, x, y, z, zero));
  size = scales ? scalesAt(scales + index * 12 + 4, step) : one;
  x = f32x4.mul(f32x4.sub(xy, wz), size);
  y = f32x4.mul(f32x4.sub(one, f32x4.add(xx, zz)), size);
  z = f32x4.mul(f32x4.add(yz, wx), size);
  inline.always(storeColumns(matrix + 16, step, x, y, z, zero));
  size = scales ? scalesAt(scales + index * 12 + 8, step) : one;
  x = f32x4.mul(f32x4.add(xz, wy), size);
  y = f32x4.mul(f32x4.sub(yz, wx), size);
  z = f32x4.mul(f32x4.sub(one, f32x4.add(xx, yy)), size);
  inline.always(storeColumns(matrix + 32, step, x, y, z, zero));

  const at = translations + index * 12;
  if (translations && step) {
    v128.store(matrix, withOne(v128.load(at), one), 48);
    v128.store(matrix, withOne(v128.load(at, 12), one), 112);
    v128.store(matrix, withOne(v128.load(at, 24), one), 176);
    const last = v128.load(at, 32);
    v128.store(matrix, withOne(v128.shuffle<f32>(last, last, 1, 2, 3, 3), one), 240);
  } else {
    const moved = withOne(translations ? load3(at) : zero, one);
    for (let lane: u32 = 0; lane <= 3 * step; lane++) v128.store(matrix + lane * 64, moved, 48);
  }
}

function withOne(v: v128, one: v128): v128 {
  return v128.shuffle<f32>(v, one, 0, 1, 2, 7);
}
