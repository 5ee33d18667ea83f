// Rotations that lie in poses. They wait in the mixer's queue, to be turned two at a time by the same share.
import { BLEND_TERMS, MIXER_QUEUE, MIXER_TERMS } from '../../layouts/poses';
import { firsts, opposed, seconds, signs, weighted } from './pairs';

function products(a: usize, b: usize): v128 {
  return weighted(v128.load(a), v128.load(b), v128.load(a, 16), v128.load(b, 16));
}

/**
 * `sin(tθ)/sin θ` is a series in `(1 − cos(θ/2))/2`, over `cos(θ/2)`: halving the angle halves the terms that wide turns
 * need. This writes its coefficients for `1 − t` and for `t`, side by side. None is more than twice the first.
 */
function writeTerms(t: f64, terms: usize): void {
  const one = f64x2.splat(1);
  const half = f64x2.splat(0.5);
  let term = f64x2(1 - t, t);
  const squares = f64x2.mul(f64x2.add(term, term), f64x2.add(term, term));
  v128.store(terms, term);
  for (let index = one, end = terms + BLEND_TERMS * 16; terms !== end; index = f64x2.add(index, one)) {
    const ratio = f64x2.div(f64x2.sub(f64x2.mul(index, index), squares), f64x2.mul(index, f64x2.add(index, half)));
    term = f64x2.mul(term, ratio);
    terms += 16;
    v128.store(terms, term);
  }
}

/**
 * Turns the unit quaternion at each of the `count` places in the queue from its value in `pose` toward that in `target`,
 * the short way, by the share `t` from 0 to 1. A result does not depend on the others in the queue.
 */
export function slerpQueue(mixer: usize, count: u32, pose: usize, target: usize, t: f64): void {
  let queue = mixer + MIXER_QUEUE;
  const end = queue + count * 4;
  const terms = mixer + MIXER_TERMS;
  store<u32>(end, load<u32>(end - 4));
  inline.always(writeTerms(t, terms));
  const half = f64x2.splat(0.5);
  const negligible = f64x2.splat(1e-17);
  for (; queue < end; queue += 8) {
    const a = pose + load<u32>(queue);
    const b = target + load<u32>(queue);
    const c = pose + load<u32>(queue, 4);
    const d = target + load<u32>(queue, 4);
    const first = inline.always(products(a, b));
    const second = inline.always(products(c, d));
    // Adding zero turns −0 into 0, which takes the way that is given.
    const dot = f64x2.add(f64x2.add(firsts(first, second), seconds(first, second)), f64x2.splat(0));
    const sign = signs(dot);
    const halfCosine = f64x2.sqrt(f64x2.add(f64x2.mul(v128.xor(dot, sign), half), half));
    // A quaternion that is not of unit length, or is NaN, must not lead past the last term.
    const gap = f64x2.pmax(f64x2.splat(0), f64x2.sub(half, f64x2.mul(halfCosine, half)));
    const gapSquared = f64x2.mul(gap, gap);
    let from = v128.load64_splat(terms);
    let to = v128.load64_splat(terms, 8);
    let odd = gap;
    let even = gapSquared;
    let term = terms;
    // The terms that only the other lane needs are too small to change a bit of this one.
    do {
      from = f64x2.add(from, weighted(v128.load64_splat(term, 16), odd, v128.load64_splat(term, 32), even));
      to = f64x2.add(to, weighted(v128.load64_splat(term, 24), odd, v128.load64_splat(term, 40), even));
      odd = f64x2.mul(odd, gapSquared);
      even = f64x2.mul(even, gapSquared);
      term += 32;
    } while (i64x2.bitmask(f64x2.gt(odd, negligible)));
    from = f64x2.div(from, halfCosine);
    to = v128.xor(f64x2.div(to, halfCosine), sign);

    // All is read before anything is written, since an odd one out is in both lanes.
    const xy = weighted(v128.load(a), firsts(from, from), v128.load(b), firsts(to, to));
    const zw = weighted(v128.load(a, 16), firsts(from, from), v128.load(b, 16), firsts(to, to));
    const otherXy = weighted(v128.load(c), seconds(from, from), v128.load(d), seconds(to, to));
    const otherZw = weighted(v128.load(c, 16), seconds(from, from), v128.load(d, 16), seconds(to, to));
    v128.store(a, xy);
    v128.store(a, zw, 16);
    v128.store(c, otherXy);
    v128.store(c, otherZw, 16);
  }
}

function swap(pair: v128): v128 {
  return v128.shuffle<f32>(pair, pair, 2, 3, 0, 1);
}

/** `out = a·b`, with the vector part of `a` times `side`: −1 takes its conjugate. `out` may be either. */
export function multiplyQuaternions(a: usize, side: f64, b: usize, out: usize): void {
  const x = f64x2.mul(v128.load64_splat(a), f64x2(side, -side));
  const y = f64x2.mul(v128.load64_splat(a, 8), f64x2.splat(side));
  const z = f64x2.mul(v128.load64_splat(a, 16), f64x2(side, -side));
  const w = v128.load64_splat(a, 24);
  const xy = v128.load(b);
  const zw = v128.load(b, 16);
  v128.store(out, f64x2.add(weighted(w, xy, x, swap(zw)), opposed(y, zw, z, swap(xy))));
  v128.store(out, f64x2.sub(weighted(w, zw, x, swap(xy)), opposed(y, xy, z, swap(zw))), 16);
}
