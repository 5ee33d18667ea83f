import { evens, everyThird, highHalves, load3, lowHalves, odds, storeColumns } from './lanes';

/** In a table of axes, each of the nine numbers has a row of this many bytes, with a float for each transform. */
export const AXIS_ROW: u32 = 256;

export function composeMatrices(translations: usize, rotations: usize, scales: usize, out: usize, count: u32): void {
  let index: u32 = 0;
  for (; index + 4 <= count; index += 4) {
    inline.always(composeAxes(rotations, scales, index, 1, out + index * 64, false));
    inline.always(storeTranslations(translations, index, 1, out + index * 64));
  }
  for (; index < count; index++) {
    inline.always(composeAxes(rotations, scales, index, 0, out + index * 64, false));
    inline.always(storeTranslations(translations, index, 0, out + index * 64));
  }
}

/** Fills a table with the axes of up to 64 transforms, from `first` on. Unlike matrices, it needs no transposing. */
export function tabulateAxes(rotations: usize, scales: usize, first: u32, count: u32, table: usize): void {
  let index: u32 = 0;
  for (; index + 4 <= count; index += 4) {
    inline.always(composeAxes(rotations, scales, first + index, 1, table + index * 4, true));
  }
  for (; index < count; index++) {
    inline.always(composeAxes(rotations, scales, first + index, 0, table + index * 4, true));
  }
}

function scalesAt(pointer: usize, step: u32): v128 {
  return step ? everyThird(pointer) : v128.load32_splat(pointer);
}

function storeAxis(out: usize, toTable: bool, step: u32, axis: u32, x: v128, y: v128, z: v128): void {
  const rows = out + 3 * axis * AXIS_ROW;
  if (!toTable) {
    inline.always(storeColumns(out + 16 * axis, step, x, y, z, f32x4.splat(0)));
  } else if (step) {
    v128.store(rows, x);
    v128.store(rows, y, AXIS_ROW);
    v128.store(rows, z, 2 * AXIS_ROW);
  } else {
    v128.store32_lane(rows, x, 0);
    v128.store32_lane(rows, y, 0, AXIS_ROW);
    v128.store32_lane(rows, z, 0, 2 * AXIS_ROW);
  }
}

/** A lane for each of four transforms. With a `step` of 0 every lane holds the same one: that is the tail. */
function composeAxes(rotations: usize, scales: usize, index: u32, step: u32, out: usize, toTable: bool): void {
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

  let size = scales ? scalesAt(scales + index * 12, step) : one;
  x = f32x4.mul(f32x4.sub(one, f32x4.add(yy, zz)), size);
  y = f32x4.mul(f32x4.add(xy, wz), size);
  z = f32x4.mul(f32x4.sub(xz, wy), size);
  inline.always(storeAxis(out, toTable, step, 0, x, y, z));
  size = scales ? scalesAt(scales + index * 12 + 4, step) : one;
  x = f32x4.mul(f32x4.sub(xy, wz), size);
  y = f32x4.mul(f32x4.sub(one, f32x4.add(xx, zz)), size);
  z = f32x4.mul(f32x4.add(yz, wx), size);
  inline.always(storeAxis(out, toTable, step, 1, x, y, z));
  size = scales ? scalesAt(scales + index * 12 + 8, step) : one;
  x = f32x4.mul(f32x4.add(xz, wy), size);
  y = f32x4.mul(f32x4.sub(yz, wx), size);
  z = f32x4.mul(f32x4.sub(one, f32x4.add(xx, yy)), size);
  inline.always(storeAxis(out, toTable, step, 2, x, y, z));
}

function storeTranslations(translations: usize, index: u32, step: u32, matrix: usize): void {
  const one = f32x4.splat(1);
  const at = translations + index * 12;
  if (translations && step) {
    v128.store(matrix, withOne(v128.load(at), one), 48);
    v128.store(matrix, withOne(v128.load(at, 12), one), 112);
    v128.store(matrix, withOne(v128.load(at, 24), one), 176);
    const last = v128.load(at, 32);
    v128.store(matrix, withOne(v128.shuffle<f32>(last, last, 1, 2, 3, 3), one), 240);
  } else {
    const moved = withOne(translations ? load3(at) : f32x4.splat(0), one);
    for (let lane: u32 = 0; lane <= 3 * step; lane++) v128.store(matrix + lane * 64, moved, 48);
  }
}

function withOne(v: v128, one: v128): v128 {
  return v128.shuffle<f32>(v, one, 0, 1, 2, 7);
}
