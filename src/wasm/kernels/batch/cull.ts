// Shapes go 64 at a time: first to the scratch space, a lane each, and from there past the planes, two by two. All in
// one loop would not fit the registers. There is no branch on what is seen, since none could be predicted. A shape is
// dropped only by a comparison that holds, so NaN and overflow keep it.
import { CULL_SCRATCH, CULL_SPHERE } from '../../layouts/batch';
import { add3, combine3, evens, highHalves, lowHalves, magnitude, mix, odds } from './lanes';

/** More than a height can be out by, as a share of the numbers that it is made from. */
const ROUNDING: f32 = 5e-7;

// The bytes of each kind of shape.
const SPHERE = 16;
const BOX = 24;
const INSTANCE = 64;

// Four shapes in the scratch space: the x, y and z of their centers or least corners, the height below which each is
// hidden, and a box's greatest corner.
const FLOOR = 48;
const GREATEST = 64;
const FOUR_BYTES = 112;

export function cullSpheres(view: usize, spheres: usize, first: u32, count: u32, visible: usize): u32 {
  return inline.always(cull(SPHERE, view, spheres, first, count, visible));
}

export function cullBoxes(view: usize, boxes: usize, first: u32, count: u32, visible: usize): u32 {
  return inline.always(cull(BOX, view, boxes, first, count, visible));
}

export function cullInstances(view: usize, matrices: usize, first: u32, count: u32, visible: usize): u32 {
  return inline.always(cull(INSTANCE, view, matrices, first, count, visible));
}

function cull(bytes: u32, view: usize, shapes: usize, first: u32, count: u32, visible: usize): u32 {
  const start = visible;
  const scratch = view + CULL_SCRATCH;
  while (count > 0) {
    const group = min<u32>(count, 64);
    const fours = (group + 3) >> 2;
    const last = shapes + (group - 1) * bytes;
    const end = scratch + fours * FOUR_BYTES;
    // A bit for each shape. Each four come in at the top.
    let hidden: u64 = 0;
    let four = scratch;
    do {
      // Lanes past the last shape repeat it.
      const q = min(shapes + bytes, last);
      const r = min(shapes + 2 * bytes, last);
      const s = min(shapes + 3 * bytes, last);
      hidden >>= 4;
      if (bytes === SPHERE) hidden |= u64(inline.always(spreadSpheres(shapes, q, r, s, four))) << 60;
      else if (bytes === BOX) hidden |= u64(inline.always(spreadBoxes(shapes, q, r, s, four))) << 60;
      else inline.always(spreadInstances(view + CULL_SPHERE, shapes, q, r, s, four));
      shapes += 4 * bytes;
      four += FOUR_BYTES;
    } while (four !== end);
    for (let pair = view; pair !== view + CULL_SPHERE; pair += 32) {
      hidden |= inline.always(behindEither(bytes === BOX, pair, scratch, end));
    }
    hidden >>= 64 - 4 * fours;
    for (let seen = ~hidden & (u64.MAX_VALUE >> (64 - group)); seen; seen &= seen - 1, visible += 4) {
      store<u32>(visible, first + u32(ctz(seen)));
    }
    first += group;
    count -= group;
  }
  return u32(visible - start) >> 2;
}

/** Where in four boxes one finds that coordinate of the corners that lie highest above `plane`. */
function cornerOf(boxes: bool, plane: usize, axis: u32): u32 {
  return 16 * axis + (boxes ? select<u32>(GREATEST, 0, load<i32>(plane + 4 * axis) > 0) : 0);
}

function heightOf(a: v128, x: usize, b: v128, y: usize, c: v128, z: usize, d: v128): v128 {
  return f32x4.add(mix(a, v128.load(x), b, v128.load(y)), f32x4.add(f32x4.mul(c, v128.load(z)), d));
}

/** A bit for each shape from `four` to `end` that lies wholly behind one of the two planes at `pair`. */
function behindEither(boxes: bool, pair: usize, four: usize, end: usize): u64 {
  const a = v128.load32_splat(pair);
  const b = v128.load32_splat(pair, 4);
  const c = v128.load32_splat(pair, 8);
  const d = v128.load32_splat(pair, 12);
  const other = pair + 16;
  const e = v128.load32_splat(other);
  const f = v128.load32_splat(other, 4);
  const g = v128.load32_splat(other, 8);
  const h = v128.load32_splat(other, 12);
  const x = inline.always(cornerOf(boxes, pair, 0));
  const y = inline.always(cornerOf(boxes, pair, 1));
  const z = inline.always(cornerOf(boxes, pair, 2));
  const u = inline.always(cornerOf(boxes, other, 0));
  const v = inline.always(cornerOf(boxes, other, 1));
  const w = inline.always(cornerOf(boxes, other, 2));
  let hidden: u64 = 0;
  do {
    const first = inline.always(heightOf(a, four + x, b, four + y, c, four + z, d));
    const least = f32x4.pmin(first, inline.always(heightOf(e, four + u, f, four + v, g, four + w, h)));
    hidden = (hidden >> 4) | (u64(i32x4.bitmask(f32x4.lt(least, v128.load(four, FLOOR)))) << 60);
    four += FOUR_BYTES;
  } while (four !== end);
  return hidden;
}

// Each of these writes four shapes to the scratch space. The first two give a bit for each that is empty.

function spreadSpheres(p: usize, q: usize, r: usize, s: usize, four: usize): u32 {
  const a = v128.load(p);
  const b = v128.load(q);
  const c = v128.load(r);
  const d = v128.load(s);
  const radius = odds(highHalves(a, b), highHalves(c, d));
  inline.always(storeSpheres(four, a, b, c, d, radius));
  return i32x4.bitmask(f32x4.lt(radius, f32x4.splat(0)));
}

function storeSpheres(four: usize, a: v128, b: v128, c: v128, d: v128, radius: v128): void {
  const x = evens(lowHalves(a, b), lowHalves(c, d));
  const y = odds(lowHalves(a, b), lowHalves(c, d));
  const z = evens(highHalves(a, b), highHalves(c, d));
  v128.store(four, x);
  v128.store(four, y, 16);
  v128.store(four, z, 32);
  const size = f32x4.add(f32x4.add(magnitude(x), magnitude(y)), f32x4.add(magnitude(z), radius));
  v128.store(four, f32x4.sub(f32x4.mul(size, f32x4.splat(-ROUNDING)), radius), FLOOR);
}

function spreadBoxes(p: usize, q: usize, r: usize, s: usize, four: usize): u32 {
  const a = v128.load(p);
  const b = v128.load(q);
  const c = v128.load(r);
  const d = v128.load(s);
  const first = highHalves(v128.load(p, 8), v128.load(q, 8));
  const second = highHalves(v128.load(r, 8), v128.load(s, 8));
  const x = evens(lowHalves(a, b), lowHalves(c, d));
  const y = odds(lowHalves(a, b), lowHalves(c, d));
  const z = evens(highHalves(a, b), highHalves(c, d));
  const u = odds(highHalves(a, b), highHalves(c, d));
  const v = evens(first, second);
  const w = odds(first, second);
  v128.store(four, x);
  v128.store(four, y, 16);
  v128.store(four, z, 32);
  v128.store(four, u, GREATEST);
  v128.store(four, v, GREATEST + 16);
  v128.store(four, w, GREATEST + 32);
  const width = f32x4.sub(u, x);
  const height = f32x4.sub(v, y);
  const depth = f32x4.sub(w, z);
  const size = f32x4.add(add3(magnitude(x), magnitude(y), magnitude(z)), add3(width, height, depth));
  v128.store(four, f32x4.mul(size, f32x4.splat(-ROUNDING)), FLOOR);
  return i32x4.bitmask(f32x4.lt(f32x4.pmin(f32x4.pmin(width, height), depth), f32x4.splat(0)));
}

function spreadInstances(sphere: usize, p: usize, q: usize, r: usize, s: usize, four: usize): void {
  const aLow = lowHalves(v128.load(p), v128.load(q));
  const aLater = lowHalves(v128.load(r), v128.load(s));
  const az = evens(highHalves(v128.load(p), v128.load(q)), highHalves(v128.load(r), v128.load(s)));
  const bLow = lowHalves(v128.load(p, 16), v128.load(q, 16));
  const bLater = lowHalves(v128.load(r, 16), v128.load(s, 16));
  const bz = evens(highHalves(v128.load(p, 16), v128.load(q, 16)), highHalves(v128.load(r, 16), v128.load(s, 16)));
  const ax = evens(aLow, aLater);
  const ay = odds(aLow, aLater);
  const bx = evens(bLow, bLater);
  const by = odds(bLow, bLater);
  // The longest column is too short under a shear. Gershgorin's bound is never, and is the same without one.
  const ab = magnitude(combine3(ax, bx, ay, by, az, bz));
  // The stores keep V8 from loading all twelve columns first, and spilling them.
  v128.store(four, f32x4.add(combine3(ax, ax, ay, ay, az, az), ab));
  v128.store(four, f32x4.add(combine3(bx, bx, by, by, bz, bz), ab), 16);
  const cLow = lowHalves(v128.load(p, 32), v128.load(q, 32));
  const cLater = lowHalves(v128.load(r, 32), v128.load(s, 32));
  const cz = evens(highHalves(v128.load(p, 32), v128.load(q, 32)), highHalves(v128.load(r, 32), v128.load(s, 32)));
  const cx = evens(cLow, cLater);
  const cy = odds(cLow, cLater);
  const bc = magnitude(combine3(bx, cx, by, cy, bz, cz));
  const ca = magnitude(combine3(cx, ax, cy, ay, cz, az));
  // Compared as integers, so that NaN wins. The floor stands in for squares too small for a float.
  let square = i32x4.max_u(f32x4.add(v128.load(four), ca), f32x4.splat(1e-36));
  square = i32x4.max_u(square, f32x4.add(v128.load(four, 16), bc));
  square = i32x4.max_u(square, add3(combine3(cx, cx, cy, cy, cz, cz), bc, ca));
  const radius = f32x4.mul(f32x4.sqrt(square), v128.load32_splat(sphere, 12));

  const u = v128.load32_splat(sphere);
  const v = v128.load32_splat(sphere, 4);
  const w = v128.load32_splat(sphere, 8);
  const low = lowHalves(v128.load(p, 48), v128.load(q, 48));
  const later = lowHalves(v128.load(r, 48), v128.load(s, 48));
  const dz = evens(highHalves(v128.load(p, 48), v128.load(q, 48)), highHalves(v128.load(r, 48), v128.load(s, 48)));
  const x = f32x4.add(combine3(ax, u, bx, v, cx, w), evens(low, later));
  const y = f32x4.add(combine3(ay, u, by, v, cy, w), odds(low, later));
  const z = f32x4.add(combine3(az, u, bz, v, cz, w), dz);
  v128.store(four, x);
  v128.store(four, y, 16);
  v128.store(four, z, 32);
  const size = f32x4.add(f32x4.add(magnitude(x), magnitude(y)), f32x4.add(magnitude(z), radius));
  v128.store(four, f32x4.sub(f32x4.mul(size, f32x4.splat(-ROUNDING)), radius), FLOOR);
}
