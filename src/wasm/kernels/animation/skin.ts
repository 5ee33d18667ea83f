// Linear skinning of positions from a plan. Each loop has one number of joints, so no branch depends on a vertex.
import { MOST_INFLUENCES, PLAN_BYTES } from '../../layouts/animation';
import { store3 } from '../batch/lanes';

function place(matrix: usize, x: v128, y: v128, z: v128): v128 {
  const first = f32x4.add(f32x4.mul(v128.load(matrix), x), f32x4.mul(v128.load(matrix, 16), y));
  return f32x4.add(first, f32x4.add(f32x4.mul(v128.load(matrix, 32), z), v128.load(matrix, 48)));
}

function weigh(palette: usize, influence: usize, x: v128, y: v128, z: v128): v128 {
  return f32x4.mul(inline.always(place(palette + load<u32>(influence), x, y, z)), v128.load32_splat(influence, 4));
}

/** Skins `count` records of `size` joints each, and gives where they end. */
function blend(palette: usize, record: usize, size: u32, count: u32, out: usize): usize {
  for (const end = out + count * 16; out !== end; out += 16, record += 12 + size * 8) {
    const x = v128.load32_splat(record);
    const y = v128.load32_splat(record, 4);
    const z = v128.load32_splat(record, 8);
    if (size === 1) {
      v128.store(out, inline.always(place(palette + load<u32>(record, 12), x, y, z)));
      continue;
    }
    let sum = inline.always(weigh(palette, record + 12, x, y, z));
    sum = f32x4.add(sum, inline.always(weigh(palette, record + 20, x, y, z)));
    if (size > 2) sum = f32x4.add(sum, inline.always(weigh(palette, record + 28, x, y, z)));
    if (size > 3) sum = f32x4.add(sum, inline.always(weigh(palette, record + 36, x, y, z)));
    if (size > 4) {
      for (let at: u32 = 44; at < 12 + size * 8; at += 8) {
        sum = f32x4.add(sum, inline.always(weigh(palette, record + at, x, y, z)));
      }
    }
    v128.store(out, sum);
  }
  return record;
}

/**
 * Writes the `count` positions of a plan under a palette of float matrices, and no byte more. `distinct` is working
 * space of 16 bytes a vertex.
 */
export function skinPlanned(palette: usize, plan: usize, distinct: usize, out: usize, count: u32): void {
  let at = plan + PLAN_BYTES;
  let free = distinct;
  for (let size: u32 = 1; size <= u32(MOST_INFLUENCES); size++) {
    const total = load<u32>(plan + (size - 1) * 4);
    if (size === 1) at = inline.always(blend(palette, at, 1, total, free));
    else if (size === 2) at = inline.always(blend(palette, at, 2, total, free));
    else if (size === 3) at = inline.always(blend(palette, at, 3, total, free));
    else if (size === 4) at = inline.always(blend(palette, at, 4, total, free));
    else at = inline.always(blend(palette, at, size, total, free));
    free += total * 16;
  }

  // Each store covers the spare lane of the one before.
  for (; count > 4; count -= 4, at += 16, out += 48) {
    v128.store(out, v128.load(distinct + load<u32>(at)));
    v128.store(out, v128.load(distinct + load<u32>(at, 4)), 12);
    v128.store(out, v128.load(distinct + load<u32>(at, 8)), 24);
    v128.store(out, v128.load(distinct + load<u32>(at, 12)), 36);
  }
  for (; count > 0; count--, at += 4, out += 12) store3(out, v128.load(distinct + load<u32>(at)));
}
