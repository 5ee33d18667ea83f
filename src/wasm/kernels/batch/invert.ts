// A matrix at a time: four side by side need more registers than there are, and were slower for it.
// A cross product comes out with its lanes in the order z, x, y, and is left so until it is transposed.
import {
  add3,
  combine3,
  dot4,
  evens,
  highHalves,
  isAffine,
  lowHalves,
  magnitude,
  minor,
  mix,
  odds,
  sum4,
  swapNeighbours,
  yzx,
} from './lanes';

/** Floats are trusted while the determinant is at least this share of the terms that it is summed from. */
const LEAST_SHARE: f32 = 5e-4;

export function invertMatrices(matrices: usize, out: usize, count: u32, doubtful: usize): u32 {
  let doubts: u32 = 0;
  for (let first: u32 = 0; first < count; first += 64, matrices += 4096, out += 4096) {
    // A bit for each of these 64 matrices that is not yet inverted.
    let left = invertAffines(matrices, out, min<u32>(count - first, 64));
    if (left) left = invertProjectives(matrices, out, left);
    for (; left; left &= left - 1) {
      const at = u32(ctz(left)) * 64;
      for (let column = at; column < at + 64; column += 16) v128.store(out + column, v128.load(matrices + column));
      store<u32>(doubtful + 4 * doubts++, first + at / 64);
    }
  }
  return doubts;
}

/** Inverts those of 1 to 64 matrices that are affine and not doubtful, and gives a bit for each of the others. */
function invertAffines(from: usize, out: usize, count: u32): u64 {
  let others: u64 = 0;
  let index: u32 = 0;
  do {
    if (!isAffine(from) || !inline.always(invertAffine(from, out))) others |= u64(1) << index;
    from += 64;
    out += 64;
  } while (++index !== count);
  return others;
}

/** Inverts those of the `chosen` matrices that are neither affine nor doubtful, and gives a bit for each other. */
function invertProjectives(from: usize, out: usize, chosen: u64): u64 {
  let others: u64 = 0;
  do {
    const at = u32(ctz(chosen)) * 64;
    if (!inline.always(invertProjective(from + at, out + at))) others |= chosen & -chosen;
    chosen &= chosen - 1;
  } while (chosen);
  return others;
}

function interleaveLows(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

function interleaveHighs(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** The sum of the first three lanes of each of four vectors. */
function sumsOf(a: v128, b: v128, c: v128, d: v128): v128 {
  const first = lowHalves(a, b);
  const second = lowHalves(c, d);
  return add3(evens(first, second), odds(first, second), evens(highHalves(a, b), highHalves(c, d)));
}

/** Writes nothing, and gives false, if the matrix is doubtful. */
function invertAffine(from: usize, out: usize): bool {
  const a = v128.load(from);
  const b = v128.load(from, 16);
  const c = v128.load(from, 32);
  const halfOfBc = f32x4.mul(b, yzx(c));
  const bc = f32x4.sub(halfOfBc, f32x4.mul(yzx(b), c));
  const ca = minor(c, yzx(a), yzx(c), a);
  const ab = minor(a, yzx(b), yzx(a), b);
  const zxy = v128.shuffle<f32>(a, a, 2, 0, 1, 3);
  const determinant = dot4(bc, zxy);

  const terms = f32x4.add(magnitude(f32x4.mul(bc, zxy)), magnitude(f32x4.mul(halfOfBc, zxy)));
  // Within these sizes no product overflows, and one that underflows is too small to matter.
  const squares = combine3(a, a, b, b, c, c);
  const floor = f32x4.add(f32x4.mul(squares, f32x4.splat(1e-20)), f32x4.splat(1e-30));
  const clear = f32x4.lt(f32x4.add(f32x4.mul(terms, f32x4.splat(LEAST_SHARE)), floor), magnitude(determinant));
  if (i32x4.bitmask(v128.and(clear, f32x4.lt(squares, f32x4.splat(1e24)))) !== 15) return false;

  const scale = f32x4.div(f32x4.splat(1), determinant);
  const low = interleaveLows(bc, ca);
  const x = f32x4.mul(v128.shuffle<f32>(low, ab, 2, 3, 5, 7), scale);
  const y = f32x4.mul(v128.shuffle<f32>(interleaveHighs(bc, ca), ab, 0, 1, 6, 7), scale);
  const z = f32x4.mul(v128.shuffle<f32>(low, ab, 0, 1, 4, 7), scale);
  const moved = combine3(
    x,
    v128.load32_splat(from, 48),
    y,
    v128.load32_splat(from, 52),
    z,
    v128.load32_splat(from, 56),
  );
  v128.store(out, x);
  v128.store(out, y, 16);
  v128.store(out, z, 32);
  v128.store(out, f32x4.sub(f32x4(0, 0, 0, 1), moved), 48);
  return true;
}

/**
 * As `invertAffine`. With the columns a, b, c and d cut into three rows and a last one, the inverse is made of four
 * small vectors: s = a×b, t = c×d, u = a·bw − b·aw and v = c·dw − d·cw.
 */
function invertProjective(from: usize, out: usize): bool {
  const a = v128.load(from);
  const b = v128.load(from, 16);
  const c = v128.load(from, 32);
  const d = v128.load(from, 48);
  const aw = v128.load32_splat(from + 12);
  const bw = v128.load32_splat(from + 28);
  const cw = v128.load32_splat(from + 44);
  const dw = v128.load32_splat(from + 60);
  const s = minor(a, yzx(b), yzx(a), b);
  const t = minor(c, yzx(d), yzx(c), d);
  const u = minor(a, bw, b, aw);
  const v = minor(c, dw, d, cw);
  const determinant = sum4(mix(yzx(s), v, yzx(t), u));

  const sizes = inline.always(sumsOf(magnitude(a), magnitude(b), magnitude(c), magnitude(d)));
  const lasts = odds(highHalves(magnitude(a), magnitude(b)), highHalves(magnitude(c), magnitude(d)));
  const parts = f32x4.mul(sizes, swapNeighbours(lasts));
  // The sizes of v and u, to go with those of s and t.
  const partners = f32x4.add(v128.shuffle<f32>(parts, parts, 2, 2, 0, 0), v128.shuffle<f32>(parts, parts, 3, 3, 1, 1));
  const terms = f32x4.mul(f32x4.mul(sizes, swapNeighbours(sizes)), partners);
  const least = f32x4.add(f32x4.mul(terms, f32x4.splat(LEAST_SHARE)), f32x4.splat(1e-18));
  // Within these sizes no product overflows, and one that underflows is too small to matter.
  const small = f32x4.lt(f32x4.add(sizes, lasts), f32x4.splat(1e9));
  if (i32x4.bitmask(v128.and(f32x4.lt(least, magnitude(determinant)), small)) !== 15 || isAffine(from)) return false;

  // The rows of the adjugate; the second and fourth are negated, which the scale undoes.
  const scale = f32x4.div(f32x4(1, -1, 1, -1), determinant);
  const p = f32x4.add(minor(b, yzx(v), yzx(b), v), f32x4.mul(t, bw));
  const q = f32x4.add(minor(a, yzx(v), yzx(a), v), f32x4.mul(t, aw));
  const r = f32x4.add(minor(d, yzx(u), yzx(d), u), f32x4.mul(s, dw));
  const w = f32x4.add(minor(c, yzx(u), yzx(c), u), f32x4.mul(s, cw));
  v128.store(out, f32x4.mul(odds(lowHalves(p, q), lowHalves(r, w)), scale));
  v128.store(out, f32x4.mul(evens(highHalves(p, q), highHalves(r, w)), scale), 16);
  v128.store(out, f32x4.mul(evens(lowHalves(p, q), lowHalves(r, w)), scale), 32);
  const dots = inline.always(
    sumsOf(f32x4.mul(b, yzx(t)), f32x4.mul(a, yzx(t)), f32x4.mul(d, yzx(s)), f32x4.mul(c, yzx(s))),
  );
  v128.store(out, f32x4.mul(dots, swapNeighbours(scale)), 48);
  return true;
}
