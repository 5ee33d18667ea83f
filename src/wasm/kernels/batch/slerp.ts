// Measured from the midpoint of the arc, whose half angle φ is at most 45°, with u = 2t − 1:
//   slerp = (a + b)·cos(uφ) / 2cos φ + (b − a)·sin(uφ) / 2sin φ.
// Both ratios are short series in φ², and neither divides by a small sine, so close ends need no branch.
import { evens, highHalves, lowHalves, magnitude, mix, odds, splatW, splatX, splatY, splatZ } from './lanes';

export function slerp(a: usize, b: usize, t: usize, tStride: u32, out: usize, count: u32): void {
  while (count > 0) {
    const fours = countWithin(t, tStride, count) & ~3;
    // The tail, and whatever lies near a pair that passes an end, goes one at a time.
    const done = max<u32>(fours, 1);
    if (fours > 0) inline.always(slerpFours(a, b, t, tStride, out, fours, 16));
    else if (isWithin(t)) inline.always(slerpFours(a, b, t, 0, out, 4, 0));
    else extrapolate(a, b, load<f32>(t), out);
    a += done * 16;
    b += done * 16;
    t += done * tStride;
    out += done * 16;
    count -= done;
  }
}

/** Whether the float at `t` is from 0 to 1. Those are ordered as their bits are. */
function isWithin(t: usize): bool {
  return load<u32>(t) <= 0x3f800000;
}

/** How many of the first `count` times are from 0 to 1, to the last whole four. */
function countWithin(t: usize, tStride: u32, count: u32): u32 {
  if (tStride === 0) return isWithin(t) ? count : 0;
  let within: u32 = 0;
  while (within + 4 <= count && i32x4.all_true(i32x4.le_u(v128.load(t + 4 * within), f32x4.splat(1)))) within += 4;
  return within;
}

/** `a + b·x`. The series are summed from such pairs, as Estrin did: Horner's one long chain would leave the core idle. */
function pair(a: f32, b: f32, x: v128): v128 {
  return f32x4.add(f32x4.mul(x, f32x4.splat(b)), f32x4.splat(a));
}

/** `a + b·x + c·x² + d·x³ + e·x⁴`. */
function quartic(a: f32, b: f32, c: f32, d: f32, e: f32, x: v128): v128 {
  const square = f32x4.mul(x, x);
  const high = f32x4.add(pair(c, d, x), f32x4.mul(square, f32x4.splat(e)));
  return f32x4.add(pair(a, b, x), f32x4.mul(high, square));
}

/** cos √x, by Taylor's series, within 3e-8 up to 45°. */
function cosineOfRoot(x: v128): v128 {
  return inline.always(quartic(1, -0.5, 1.0 / 24, -1.0 / 720, 1.0 / 40320, x));
}

/** sin √x / √x, likewise. */
function sincOfRoot(x: v128): v128 {
  return inline.always(quartic(1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, x));
}

/** acos²(1 − x), likewise. */
function squaredAngle(x: v128): v128 {
  const high = inline.always(quartic(4.0 / 45, 1.0 / 35, 16.0 / 1575, 8.0 / 2079, 32.0 / 21021, x));
  return mix(pair(2, 1.0 / 3, x), x, high, f32x4.mul(f32x4.mul(x, x), x));
}

/** A lane for each of four pairs, `gap` bytes apart: with a gap of 0 every lane holds the same pair. */
function slerpFours(a: usize, b: usize, t: usize, tStride: u32, out: usize, count: u32, gap: u32): void {
  const half = f32x4.splat(0.5);
  const one = f32x4.splat(1);
  do {
    const times = tStride ? v128.load(t) : v128.load32_splat(t);
    const u = f32x4.sub(f32x4.add(times, times), one);
    const uu = f32x4.mul(u, u);

    const p = f32x4.mul(v128.load(a), v128.load(b));
    const q = f32x4.mul(v128.load(a + gap), v128.load(b + gap));
    const r = f32x4.mul(v128.load(a + 2 * gap), v128.load(b + 2 * gap));
    const s = f32x4.mul(v128.load(a + 3 * gap), v128.load(b + 3 * gap));
    const pq = f32x4.add(lowHalves(p, q), highHalves(p, q));
    const rs = f32x4.add(lowHalves(r, s), highHalves(r, s));
    const dots = f32x4.add(evens(pq, rs), odds(pq, rs));

    const cosine = f32x4.sqrt(f32x4.add(f32x4.mul(magnitude(dots), half), half));
    const whole = inline.always(squaredAngle(f32x4.sub(one, cosine)));
    const part = f32x4.mul(whole, uu);
    const along = f32x4.div(inline.always(cosineOfRoot(part)), cosine);
    const across = f32x4.div(f32x4.mul(u, inline.always(sincOfRoot(part))), inline.always(sincOfRoot(whole)));
    const ofA = f32x4.mul(f32x4.sub(along, across), half);
    const flips = i32x4.shl(f32x4.lt(dots, f32x4.splat(0)), 31);
    const ofB = v128.xor(f32x4.mul(f32x4.add(along, across), half), flips);

    v128.store(out, mix(v128.load(a), splatX(ofA), v128.load(b), splatX(ofB)));
    if (gap === 0) return;
    v128.store(out, mix(v128.load(a, 16), splatY(ofA), v128.load(b, 16), splatY(ofB)), 16);
    v128.store(out, mix(v128.load(a, 32), splatZ(ofA), v128.load(b, 32), splatZ(ofB)), 32);
    v128.store(out, mix(v128.load(a, 48), splatW(ofA), v128.load(b, 48), splatW(ofB)), 48);
    a += 64;
    b += 64;
    t += 4 * tStride;
    out += 64;
    count -= 4;
  } while (count > 0);
}

/** Past the ends, an error in the angle grows with `t`, so this works in doubles. */
function extrapolate(a: usize, b: usize, t: f64, out: usize): void {
  let dot: f64 = 0;
  for (let at: u32 = 0; at < 16; at += 4) dot += f64(load<f32>(a + at)) * load<f32>(b + at);
  const sign: f64 = dot < 0 ? -1 : 1;
  let sumSquare: f64 = 0;
  let gapSquare: f64 = 0;
  for (let at: u32 = 0; at < 16; at += 4) {
    const sum = sign * load<f32>(b + at) + load<f32>(a + at);
    const gap = sign * load<f32>(b + at) - load<f32>(a + at);
    sumSquare += sum * sum;
    gapSquare += gap * gap;
  }
  const sumLength = sqrt(sumSquare);
  const gapLength = sqrt(gapSquare);
  const angle = sumLength > 0 ? (2 * t - 1) * arctangent(gapLength / sumLength) : 0;
  const along = sumLength > 0 ? sine(angle + Math.PI / 2) / sumLength : 0;
  const across = gapLength > 0 ? sine(angle) / gapLength : 0;
  for (let at: u32 = 0; at < 16; at += 4) {
    store<f32>(out + at, f32((along - across) * load<f32>(a + at) + (along + across) * sign * load<f32>(b + at)));
  }
}

// The standard library's functions keep tables, and a kernel has no memory of its own.

/** For 0 to 1: the angle is halved twice, and then Gregory's series is short. */
function arctangent(x: f64): f64 {
  x /= 1 + sqrt(1 + x * x);
  x /= 1 + sqrt(1 + x * x);
  let sum: f64 = 0;
  for (let odd: f64 = 19; odd > 0; odd -= 2) sum = 1 / odd - x * x * sum;
  return 4 * x * sum;
}

function sine(angle: f64): f64 {
  const turns = angle / (2 * Math.PI);
  const x = (turns - nearest(turns)) * (2 * Math.PI);
  let sum: f64 = 1;
  for (let even: f64 = 22; even > 0; even -= 2) sum = 1 - sum * ((x * x) / (even * (even + 1)));
  return x * sum;
}
