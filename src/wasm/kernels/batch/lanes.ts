// Small steps on four floats. Each shuffle here is one instruction on x64; most others take three.

export function add3(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.add(a, b), c);
}

/** `a·x + b·y`. */
export function mix(a: v128, x: v128, b: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(a, x), f32x4.mul(b, y));
}

/** `a·x + b·y + c·z`. */
export function combine3(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(a, x), f32x4.mul(b, y)), f32x4.mul(c, z));
}

/** `a·x + b·y + c·z + d`. */
export function combineMoved(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128, d: v128): v128 {
  return f32x4.add(mix(a, x, b, y), f32x4.add(f32x4.mul(c, z), d));
}

/** `a·b − c·d`. */
export function minor(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d));
}

/** As `f32x4.abs`, which V8 gives three instructions, since it builds the mask afresh each time. */
export function magnitude(v: v128): v128 {
  return v128.and(v, i32x4.splat(0x7fffffff));
}

export function splatX(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 0, 0, 0, 0);
}

export function splatY(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 1, 1, 1);
}

export function splatZ(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 2, 2, 2, 2);
}

export function splatW(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 3, 3, 3, 3);
}

// Two rounds of these transpose four vectors.

/** `a.x, a.y, b.x, b.y`. */
export function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 1, 4, 5);
}

/** `a.z, a.w, b.z, b.w`. */
export function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 3, 6, 7);
}

/** `a.x, a.z, b.x, b.z`. */
export function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 2, 4, 6);
}

/** `a.y, a.w, b.y, b.w`. */
export function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 3, 5, 7);
}

/** Writes a column of each of four matrices from its rows, a lane a matrix; or of the first alone if `gap` is 0. */
export function storeColumns(out: usize, gap: u32, x: v128, y: v128, z: v128, w: v128): void {
  v128.store(out, evens(lowHalves(x, y), lowHalves(z, w)));
  if (gap === 0) return;
  v128.store(out, odds(lowHalves(x, y), lowHalves(z, w)), 64);
  v128.store(out, evens(highHalves(x, y), highHalves(z, w)), 128);
  v128.store(out, odds(highHalves(x, y), highHalves(z, w)), 192);
}

/** The float at `pointer` and every third one after it: one coordinate of four packed triples. */
export function everyThird(pointer: usize): v128 {
  return v128.shuffle<f32>(v128.load(pointer), v128.load(pointer, 24), 0, 3, 4, 7);
}

/** Whether the last row is 0, 0, 0, 1. It asks the integer units, which the kernels leave idle. */
export function isAffine(matrix: usize): bool {
  const zeros = load<u32>(matrix, 12) | load<u32>(matrix, 28) | load<u32>(matrix, 44);
  return ((zeros << 1) | (load<u32>(matrix, 60) ^ 0x3f800000)) === 0;
}

/** Three floats and a zero. */
export function load3(pointer: usize): v128 {
  return v128.load32_lane(pointer, v128.load64_zero(pointer), 2, 8);
}

export function store3(pointer: usize, v: v128): void {
  v128.store64_lane(pointer, v, 0);
  v128.store32_lane(pointer, v, 2, 8);
}

/** The dot product of the first three lanes, in every lane. */
export function dot3(a: v128, b: v128): v128 {
  const products = f32x4.mul(a, b);
  return add3(splatX(products), splatY(products), splatZ(products));
}

/** The sum of all four lanes, in every lane. */
export function sum4(v: v128): v128 {
  const pairs = f32x4.add(v, swapNeighbours(v));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

/** The dot product of all four lanes, in every lane. */
export function dot4(a: v128, b: v128): v128 {
  return sum4(f32x4.mul(a, b));
}

export function swapNeighbours(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 0, 3, 2);
}

export function yzx(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 3);
}

export function cross(a: v128, b: v128): v128 {
  return yzx(minor(a, yzx(b), yzx(a), b));
}

/** Two pairs of doubles, rounded to four floats. */
export function demote(low: v128, high: v128): v128 {
  return lowHalves(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high));
}

/** Two numbers of `width` bytes each, as doubles. */
export function loadPair(pointer: usize, width: u32): v128 {
  return width === 8 ? v128.load(pointer) : f64x2.promote_low_f32x4(v128.load64_zero(pointer));
}

export function storePair(pointer: usize, width: u32, pair: v128): void {
  if (width === 8) v128.store(pointer, pair);
  else v128.store64_lane(pointer, f32x4.demote_f64x2_zero(pair), 0);
}

/** One number of `width` bytes, as two doubles. */
export function loadTwice(pointer: usize, width: u32): v128 {
  return width === 8 ? v128.load64_splat(pointer) : f64x2.promote_low_f32x4(v128.load32_splat(pointer));
}
