// Small steps on two doubles.

/** The first lanes of `a` and `b`. */
export function firsts(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 1, 4, 5);
}

/** The second lanes of `a` and `b`. */
export function seconds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 3, 6, 7);
}

export function storeLanes(first: usize, second: usize, pair: v128): void {
  v128.store64_lane(first, pair, 0);
  v128.store64_lane(second, pair, 1);
}

/** Writes the quaternion in each lane. */
export function storeQuaternions(first: usize, second: usize, x: v128, y: v128, z: v128, w: v128): void {
  v128.store(first, firsts(x, y));
  v128.store(first, firsts(z, w), 16);
  v128.store(second, seconds(x, y));
  v128.store(second, seconds(z, w), 16);
}

/** `a·x + b·y`. */
export function weighted(a: v128, x: v128, b: v128, y: v128): v128 {
  return f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y));
}

/** `a·x − b·y`. */
export function opposed(a: v128, x: v128, b: v128, y: v128): v128 {
  return f64x2.sub(f64x2.mul(a, x), f64x2.mul(b, y));
}

export function lerp(a: v128, b: v128, t: v128): v128 {
  return f64x2.add(a, f64x2.mul(f64x2.sub(b, a), t));
}

/** The sign bit of each lane. */
export function signs(pair: v128): v128 {
  return i64x2.shl(i64x2.shr_u(pair, 63), 63);
}
