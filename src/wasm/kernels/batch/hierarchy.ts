import { AXIS_ROW, tabulateAxes } from './compose';
import { combine3, combineMoved, isAffine } from './lanes';
import { multiplyMatrix } from './multiply';

function turnAxis(a: v128, b: v128, c: v128, axis: usize, step: u32): v128 {
  return combine3(a, v128.load32_splat(axis), b, v128.load32_splat(axis + step), c, v128.load32_splat(axis + 2 * step));
}

/** A product whose right side is affine. Its axes lie `gap` bytes apart, and the numbers of each `step` bytes. */
function multiplyAffine(left: usize, axes: usize, gap: u32, step: u32, translation: usize, out: usize): void {
  const a = v128.load(left);
  const b = v128.load(left, 16);
  const c = v128.load(left, 32);
  const x = v128.load32_splat(translation);
  const y = v128.load32_splat(translation, 4);
  const z = v128.load32_splat(translation, 8);
  v128.store(out, combineMoved(a, x, b, y, c, z, v128.load(left, 48)), 48);
  v128.store(out, inline.always(turnAxis(a, b, c, axes, step)));
  v128.store(out, inline.always(turnAxis(a, b, c, axes + gap, step)), 16);
  v128.store(out, inline.always(turnAxis(a, b, c, axes + 2 * gap, step)), 32);
}

export function worldMatrices(parents: usize, locals: usize, worlds: usize, first: u32, count: u32): i32 {
  for (let node = first; node < first + count; node++, parents += 4, locals += 64) {
    const parent = load<u32>(parents);
    const out = worlds + node * 64;
    if (parent < node) {
      if (isAffine(locals)) inline.always(multiplyAffine(worlds + parent * 64, locals, 16, 4, locals + 48, out));
      else inline.always(multiplyMatrix(worlds + parent * 64, locals, out));
    } else if (i32(parent) === -1) {
      v128.store(out, v128.load(locals));
      v128.store(out, v128.load(locals, 16), 16);
      v128.store(out, v128.load(locals, 32), 32);
      v128.store(out, v128.load(locals, 48), 48);
    } else {
      return node;
    }
  }
  return -1;
}

export function composeWorlds(
  parents: usize,
  translations: usize,
  rotations: usize,
  scales: usize,
  worlds: usize,
  first: u32,
  count: u32,
  scratch: usize,
): i32 {
  // It is the parent of every root, and its last column stands in for absent translations.
  const identity = scratch + 9 * AXIS_ROW;
  v128.store(identity, f32x4(1, 0, 0, 0));
  v128.store(identity, f32x4(0, 1, 0, 0), 16);
  v128.store(identity, f32x4(0, 0, 1, 0), 32);
  v128.store(identity, f32x4(0, 0, 0, 1), 48);
  const stride: u32 = translations ? 12 : 0;
  let translation = translations ? translations : identity + 48;
  for (let node = first; node < first + count; ) {
    const group = min<u32>(first + count - node, AXIS_ROW / 4);
    tabulateAxes(rotations, scales, node - first, group, scratch);
    let axes = scratch;
    do {
      const parent = load<u32>(parents);
      if (parent + 1 > node) return node;
      const left = select<usize>(worlds + parent * 64, identity, parent < node);
      inline.always(multiplyAffine(left, axes, 3 * AXIS_ROW, AXIS_ROW, translation, worlds + node * 64));
      node++;
      parents += 4;
      translation += stride;
      axes += 4;
    } while (axes !== scratch + 4 * group);
  }
  return -1;
}

export function renumberParents(parents: usize, first: u32, count: u32, base: u32, out: usize, earlier: usize): i32 {
  let listed = 0;
  let latest = -1;
  for (let row: u32 = 0; row < count; row++) {
    let parent = load<i32>(parents + 4 * row);
    if (u32(parent) - first < row) {
      parent += base - first;
    } else if (parent !== -1) {
      if (u32(parent) >= first) return ~row;
      if (parent !== latest) store<i32>(earlier + 4 * listed++, parent);
      latest = parent;
      parent = listed - 1;
    }
    store<i32>(out + 4 * row, parent);
  }
  return listed;
}
