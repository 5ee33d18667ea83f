// Measured from the midpoint of the arc, whose half angle φ is at most 45°, with u = 2t − 1:
//   slerp = (a + b)·cos(uφ) / 2cos φ + (b − a)·sin(uφ) / 2sin φ.
// Both ratios are short series in φ², and neither divides by a small sine, so close ends need no branch.
import { evens, highHalves, lowHalves, mix, odds, splatW, splatX, splatY, splatZ } from './lanes';

export function slerp(a: usize, b: usize, t: usize, tStride: u32, out: usize, count: u32): void {
  while (count > 0) {
    const done = slerpFours(a, b, t, tStride, out, count, 16);
    a += done * 16;
    b += done * 16;
    t += done * tStride;
    out += done * 16;
    count -= done;
    // The tail, or a block that passes an end, goes one at a time.
    for (let left = min<u32>(count, 4); left > 0; left--, count--, a += 16, b += 16, t += tStride, out += 16) {
      if (slerpFours(a, b, t, 0, out, 4, 0) === 0) extrapolate(a, b, load<f32>(t), out);
    }
  }
}

/** `sum·x + term`, a step of Horner's rule. */
function step(sum: v128, x: v128, term: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(term));
}

/** cos √x, by Taylor's series, within 3e-8 up to 45°. */
function cosineOfRoot(x: v128): v128 {
  return step(step(step(step(f32x4.splat(1.0 / 40320), x, -1.0 / 720), x, 1.0 / 24), x, -0.5), x, 1);
}

/** sin √x / √x, likewise. */
function sincOfRoot(x: v128): v128 {
  return step(step(step(step(f32x4.splat(1.0 / 362880), x, -1.0 / 5040), x, 1.0 / 120), x, -1.0 / 6), x, 1);
}

/** acos²(1 − x), likewise. */
function squaredAngle(x: v128): v128 {
  const high = step(step(step(f32x4.splat(32.0 / 21021), x, 8.0 / 2079), x, 16.0 / 1575), x, 1.0 / 35);
  return f32x4.mul(step(step(step(high, x, 4.0 / 45), x, 1.0 / 3), x, 2), x);
}

/**
 * A lane for each of four pairs, `gap` bytes apart: with a gap of 0 every lane holds the same pair. It stops at a
 * block with a `t` outside 0 to 1, and gives how many it did.
 */
function slerpFours(a: usize, b: usize, t: usize, tStride: u32, out: usize, count: u32, gap: u32): u32 {
  const half = f32x4.splat(0.5);
  const one = f32x4.splat(1);
  let left = count;
  for (; left >= 4; left -= 4, a += 64, b += 64, t += 4 * tStride, out += 64) {
    const times = tStride ? v128.load(t) : v128.load32_splat(t);
    const u = f32x4.sub(f32x4.add(times, times), one);
    const uu = f32x4.mul(u, u);
    if (i32x4.bitmask(f32x4.le(uu, one)) !== 15) break;

    const p = f32x4.mul(v128.load(a), v128.load(b));
    const q = f32x4.mul(v128.load(a + gap), v128.load(b + gap));
    const r = f32x4.mul(v128.load(a + 2 * gap), v128.load(b + 2 * gap));
    const s = f32x4.mul(v128.load(a + 3 * gap), v128.load(b + 3 * gap));
    const pq = f32x4.add(lowHalves(p, q), highHalves(p, q));
    const rs = f32x4.add(lowHalves(r, s), highHalves(r, s));
    const dots = f32x4.add(evens(pq, rs), odds(pq, rs));

    const cosine = f32x4.sqrt(f32x4.add(f32x4.mul(f32x4.abs(dots), half), half));
    const whole = squaredAngle(f32x4.sub(one, cosine));
    const part = f32x4.mul(whole, uu);
    const along = f32x4.div(cosineOfRoot(part), cosine);
    const across = f32x4.div(f32x4.mul(u, sincOfRoot(part)), sincOfRoot(whole));
    const ofA = f32x4.mul(f32x4.sub(along, across), half);
    const flips = i32x4.shl(f32x4.lt(dots, f32x4.splat(0)), 31);
    const ofB = v128.xor(f32x4.mul(f32x4.add(along, across), half), flips);

    v128.store(out, mix(v128.load(a), splatX(ofA), v128.load(b), splatX(ofB)));
    if (gap === 0) continue;
    v128.store(out, mix(v128.load(a, 16), splatY(ofA), v128.load(b, 16), splatY(ofB)), 16);
    v128.store(out, mix(v128.load(a, 32), splatZ(ofA), v128.load(b, 32), splatZ(ofB)), 32);
    v128.store(out, mix(v128.load(a, 48), splatW(ofA), v128.load(b, 48), splatW(ofB)), 48);
  }
  return count - left;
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
