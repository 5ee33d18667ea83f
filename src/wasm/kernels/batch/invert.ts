// With the columns a, b, c and d cut into three rows and a last one, the inverse is made of four small vectors:
// s = a×b, t = c×d, u = a·bw − b·aw and v = c·dw − d·cw. An affine matrix keeps its last row exactly.
import { add3, combine3, evens, highs, lows, minor, odds, storeColumns } from './lanes';

/** Floats are trusted while the determinant is at least this share of the terms that it is summed from. */
const LEAST_SHARE: f32 = 5e-4;

export function invertMatrices(matrices: usize, out: usize, count: u32, doubtful: usize): u32 {
  let doubts: u32 = 0;
  let index: u32 = 0;
  while (index < count) {
    while (index + 4 <= count && inline.always(invertFour(matrices + index * 64, out + index * 64, 64))) index += 4;
    // The tail, or a block with a doubtful matrix, goes one at a time.
    for (const end = min(count, index + 4); index < end; index++) {
      if (inline.always(invertFour(matrices + index * 64, out + index * 64, 0))) continue;
      for (let at = index * 64; at < index * 64 + 64; at += 16) v128.store(out + at, v128.load(matrices + at));
      store<u32>(doubtful + 4 * doubts++, index);
    }
  }
  return doubts;
}

function sizeOf(x: v128, y: v128, z: v128): v128 {
  return add3(f32x4.abs(x), f32x4.abs(y), f32x4.abs(z));
}

/** `(a·b − c·d + e·f)·scale`. */
function cell(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, scale: v128): v128 {
  return f32x4.mul(f32x4.add(minor(a, b, c, d), f32x4.mul(e, f)), scale);
}

/** A lane for each of four matrices, or for the same one if `gap` is 0. It writes nothing if any is doubtful. */
function invertFour(from: usize, out: usize, gap: u32): bool {
  const later = from + 2 * gap;
  const ax = evens(lows(from, gap), lows(later, gap));
  const ay = odds(lows(from, gap), lows(later, gap));
  const az = evens(highs(from, gap), highs(later, gap));
  const aw = odds(highs(from, gap), highs(later, gap));
  const bx = evens(lows(from + 16, gap), lows(later + 16, gap));
  const by = odds(lows(from + 16, gap), lows(later + 16, gap));
  const bz = evens(highs(from + 16, gap), highs(later + 16, gap));
  const bw = odds(highs(from + 16, gap), highs(later + 16, gap));
  const cx = evens(lows(from + 32, gap), lows(later + 32, gap));
  const cy = odds(lows(from + 32, gap), lows(later + 32, gap));
  const cz = evens(highs(from + 32, gap), highs(later + 32, gap));
  const cw = odds(highs(from + 32, gap), highs(later + 32, gap));
  const dx = evens(lows(from + 48, gap), lows(later + 48, gap));
  const dy = odds(lows(from + 48, gap), lows(later + 48, gap));
  const dz = evens(highs(from + 48, gap), highs(later + 48, gap));
  const dw = odds(highs(from + 48, gap), highs(later + 48, gap));

  const sx = minor(ay, bz, az, by);
  const sy = minor(az, bx, ax, bz);
  const sz = minor(ax, by, ay, bx);
  const ux = minor(ax, bw, bx, aw);
  const uy = minor(ay, bw, by, aw);
  const uz = minor(az, bw, bz, aw);
  const tx = minor(cy, dz, cz, dy);
  const ty = minor(cz, dx, cx, dz);
  const tz = minor(cx, dy, cy, dx);
  const vx = minor(cx, dw, dx, cw);
  const vy = minor(cy, dw, dy, cw);
  const vz = minor(cz, dw, dz, cw);
  const determinant = f32x4.add(combine3(sx, vx, sy, vy, sz, vz), combine3(tx, ux, ty, uy, tz, uz));

  const a = sizeOf(ax, ay, az);
  const b = sizeOf(bx, by, bz);
  const c = sizeOf(cx, cy, cz);
  const d = sizeOf(dx, dy, dz);
  const u = f32x4.add(f32x4.mul(a, f32x4.abs(bw)), f32x4.mul(b, f32x4.abs(aw)));
  const v = f32x4.add(f32x4.mul(c, f32x4.abs(dw)), f32x4.mul(d, f32x4.abs(cw)));
  const terms = f32x4.add(f32x4.mul(f32x4.mul(a, b), v), f32x4.mul(f32x4.mul(c, d), u));
  const least = f32x4.add(f32x4.mul(terms, f32x4.splat(LEAST_SHARE)), f32x4.splat(1e-24));
  // Within these sizes no product overflows, and one that underflows is too small to matter.
  const small = f32x4.lt(f32x4.add(f32x4.add(add3(a, b, c), d), f32x4.add(u, v)), f32x4.splat(1e9));
  if (i32x4.bitmask(v128.and(f32x4.gt(f32x4.abs(determinant), least), small)) !== 15) return false;

  const k = f32x4.div(f32x4.splat(1), determinant);
  const n = f32x4.neg(k);
  let x = cell(by, vz, bz, vy, tx, bw, k);
  let y = cell(ay, vz, az, vy, tx, aw, n);
  let z = cell(dy, uz, dz, uy, sx, dw, k);
  inline.always(storeColumns(out, gap, x, y, z, cell(cy, uz, cz, uy, sx, cw, n)));
  x = cell(bz, vx, bx, vz, ty, bw, k);
  y = cell(az, vx, ax, vz, ty, aw, n);
  z = cell(dz, ux, dx, uz, sy, dw, k);
  inline.always(storeColumns(out + 16, gap, x, y, z, cell(cz, ux, cx, uz, sy, cw, n)));
  x = cell(bx, vy, by, vx, tz, bw, k);
  y = cell(ax, vy, ay, vx, tz, aw, n);
  z = cell(dx, uy, dy, ux, sz, dw, k);
  inline.always(storeColumns(out + 32, gap, x, y, z, cell(cx, uy, cy, ux, sz, cw, n)));
  x = f32x4.mul(combine3(bx, tx, by, ty, bz, tz), n);
  y = f32x4.mul(combine3(ax, tx, ay, ty, az, tz), k);
  z = f32x4.mul(combine3(dx, sx, dy, sy, dz, sz), n);
  inline.always(storeColumns(out + 48, gap, x, y, z, f32x4.div(combine3(sx, cx, sy, cy, sz, cz), determinant)));
  return true;
}
