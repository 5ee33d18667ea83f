// Rotations that lie in poses, two at a time. A lane's result does not depend on the other lane.
import { firsts, opposed, seconds, signs, weighted } from './pairs';

function products(a: usize, b: usize): v128 {
  return weighted(v128.load(a), v128.load(b), v128.load(a, 16), v128.load(b, 16));
}

/**
 * Turns the unit quaternion at `a` toward that at `b`, and `c` toward `d`, the short way, by the shares `t` from 0 to 1.
 * `sin(tθ)/sin θ` is summed as a series in `1 − cos(θ/2)`: halving the angle halves the terms that wide turns need.
 */
export function slerpTwo(a: usize, b: usize, c: usize, d: usize, t: v128): void {
  const one = f64x2.splat(1);
  const first = inline.always(products(a, b));
  const second = inline.always(products(c, d));
  // Adding zero turns −0 into 0, which takes the way that is given.
  const dot = f64x2.add(f64x2.add(firsts(first, second), seconds(first, second)), f64x2.splat(0));
  const sign = signs(dot);
  const halfCosine = f64x2.sqrt(f64x2.mul(f64x2.add(v128.xor(dot, sign), one), f64x2.splat(0.5)));
  const gap = f64x2.sub(one, halfCosine);
  let termTo = t;
  let termFrom = f64x2.sub(one, t);
  const squareTo = f64x2.mul(f64x2.add(t, t), f64x2.add(t, t));
  const squareFrom = f64x2.mul(f64x2.add(termFrom, termFrom), f64x2.add(termFrom, termFrom));
  let to = termTo;
  let from = termFrom;
  // Terms only shrink, so once one changes nothing, no later one does. A NaN ends it too.
  for (let index = one; ; index = f64x2.add(index, one)) {
    const square = f64x2.mul(index, index);
    const factor = f64x2.div(gap, f64x2.add(f64x2.add(square, square), index));
    termFrom = f64x2.mul(termFrom, f64x2.mul(f64x2.sub(square, squareFrom), factor));
    termTo = f64x2.mul(termTo, f64x2.mul(f64x2.sub(square, squareTo), factor));
    const nextFrom = f64x2.add(from, termFrom);
    const nextTo = f64x2.add(to, termTo);
    const changed = v128.or(v128.xor(nextFrom, from), v128.xor(nextTo, to));
    from = nextFrom;
    to = nextTo;
    if (!v128.any_true(v128.and(changed, f64x2.eq(from, from)))) break;
  }
  from = f64x2.div(from, halfCosine);
  to = v128.xor(f64x2.div(to, halfCosine), sign);

  // All is read before anything is written, since the two may be one.
  const xy = weighted(v128.load(a), firsts(from, from), v128.load(b), firsts(to, to));
  const zw = weighted(v128.load(a, 16), firsts(from, from), v128.load(b, 16), firsts(to, to));
  const otherXy = weighted(v128.load(c), seconds(from, from), v128.load(d), seconds(to, to));
  const otherZw = weighted(v128.load(c, 16), seconds(from, from), v128.load(d, 16), seconds(to, to));
  v128.store(a, xy);
  v128.store(a, zw, 16);
  v128.store(c, otherXy);
  v128.store(c, otherZw, 16);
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
