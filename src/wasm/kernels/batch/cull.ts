// A lane for each of four shapes, and no branch on what is seen, since none could be predicted. A shape is dropped only
// by a comparison that holds, so NaN and overflow keep it.
import { PLANE_BYTES, PLANE_SIZES } from '../../twins/batch/layout';
import { add3, combine3, evens, highHalves, highs, lowHalves, lows, odds } from './lanes';

/** More than a height can be out by, as a share of the numbers that it is made from. */
const ROUNDING: f32 = 5e-7;

const SPHERES = 0;
const BOXES = 1;
const INSTANCES = 2;

export function cullSpheres(planes: usize, spheres: usize, first: u32, count: u32, visible: usize): u32 {
  return inline.always(cull(SPHERES, 16, planes, 0, spheres, first, count, visible));
}

export function cullBoxes(planes: usize, boxes: usize, first: u32, count: u32, visible: usize): u32 {
  return inline.always(cull(BOXES, 24, planes, 0, boxes, first, count, visible));
}

export function cullInstances(
  planes: usize,
  sphere: usize,
  matrices: usize,
  first: u32,
  count: u32,
  visible: usize,
): u32 {
  return inline.always(cull(INSTANCES, 64, planes, sphere, matrices, first, count, visible));
}

function cull(
  kind: u32,
  bytes: u32,
  planes: usize,
  sphere: usize,
  shapes: usize,
  first: u32,
  count: u32,
  visible: usize,
): u32 {
  const start = visible;
  const rounding = f32x4.splat(ROUNDING);
  while (count > 0) {
    const group = min<u32>(count, 64);
    let hidden: u64 = 0;
    let done: u32 = 0;
    for (; done + 4 <= group; done += 4, shapes += 4 * bytes) {
      hidden |= u64(inline.always(hiddenOfFour(kind, planes, sphere, shapes, bytes, rounding))) << done;
    }
    // With a gap of 0, every lane holds the same shape.
    for (; done < group; done++, shapes += bytes) {
      hidden |= u64(inline.always(hiddenOfFour(kind, planes, sphere, shapes, 0, rounding)) & 1) << done;
    }
    for (let seen = ~hidden & (u64.MAX_VALUE >> (64 - group)); seen; seen &= seen - 1, visible += 4) {
      store<u32>(visible, first + u32(ctz(seen)));
    }
    first += group;
    count -= group;
  }
  return u32(visible - start) >> 2;
}

function hiddenOfFour(kind: u32, planes: usize, sphere: usize, shapes: usize, gap: u32, rounding: v128): u32 {
  if (kind === SPHERES) return inline.always(hiddenSpheres(planes, shapes, gap, rounding));
  if (kind === BOXES) return inline.always(hiddenBoxes(planes, shapes, gap, rounding));
  return inline.always(hiddenInstances(planes, sphere, shapes, gap, rounding));
}

function height(plane: usize, x: v128, y: v128, z: v128): v128 {
  const first = f32x4.add(f32x4.mul(v128.load32_splat(plane), x), f32x4.mul(v128.load32_splat(plane, 4), y));
  return f32x4.add(first, f32x4.add(f32x4.mul(v128.load32_splat(plane, 8), z), v128.load32_splat(plane, 12)));
}

/** The lanes whose sphere lies wholly behind a plane. */
function behind(planes: usize, x: v128, y: v128, z: v128, radius: v128, rounding: v128): v128 {
  const size = f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), f32x4.add(f32x4.abs(z), radius));
  const reach = f32x4.add(radius, f32x4.mul(size, rounding));
  const sides = f32x4.pmin(height(planes, x, y, z), height(planes + PLANE_BYTES, x, y, z));
  const lids = f32x4.pmin(height(planes + 2 * PLANE_BYTES, x, y, z), height(planes + 3 * PLANE_BYTES, x, y, z));
  const ends = f32x4.pmin(height(planes + 4 * PLANE_BYTES, x, y, z), height(planes + 5 * PLANE_BYTES, x, y, z));
  return f32x4.lt(f32x4.add(f32x4.pmin(f32x4.pmin(sides, lids), ends), reach), f32x4.splat(0));
}

function hiddenSpheres(planes: usize, spheres: usize, gap: u32, rounding: v128): u32 {
  const p = v128.load(spheres);
  const q = v128.load(spheres + gap);
  const r = v128.load(spheres + 2 * gap);
  const s = v128.load(spheres + 3 * gap);
  const x = evens(lowHalves(p, q), lowHalves(r, s));
  const y = odds(lowHalves(p, q), lowHalves(r, s));
  const z = evens(highHalves(p, q), highHalves(r, s));
  const radius = odds(highHalves(p, q), highHalves(r, s));
  const empty = f32x4.lt(radius, f32x4.splat(0));
  return i32x4.bitmask(v128.or(inline.always(behind(planes, x, y, z, radius, rounding)), empty));
}

/** The height of the box's highest corner, from its center and half its size. */
function top(plane: usize, x: v128, y: v128, z: v128, u: v128, v: v128, w: v128): v128 {
  const first = f32x4.mul(v128.load32_splat(plane, PLANE_SIZES), u);
  const second = f32x4.mul(v128.load32_splat(plane, PLANE_SIZES + 4), v);
  return f32x4.add(
    height(plane, x, y, z),
    add3(first, second, f32x4.mul(v128.load32_splat(plane, PLANE_SIZES + 8), w)),
  );
}

function hiddenBoxes(planes: usize, boxes: usize, gap: u32, rounding: v128): u32 {
  const later = boxes + 2 * gap;
  const half = f32x4.splat(0.5);
  const lowX = evens(lows(boxes, gap), lows(later, gap));
  const lowY = odds(lows(boxes, gap), lows(later, gap));
  const lowZ = evens(highs(boxes, gap), highs(later, gap));
  const u = f32x4.mul(f32x4.sub(odds(highs(boxes, gap), highs(later, gap)), lowX), half);
  const v = f32x4.mul(f32x4.sub(evens(highs(boxes + 8, gap), highs(later + 8, gap)), lowY), half);
  const w = f32x4.mul(f32x4.sub(odds(highs(boxes + 8, gap), highs(later + 8, gap)), lowZ), half);
  const x = f32x4.add(lowX, u);
  const y = f32x4.add(lowY, v);
  const z = f32x4.add(lowZ, w);
  const slack = f32x4.mul(f32x4.add(add3(f32x4.abs(x), f32x4.abs(y), f32x4.abs(z)), add3(u, v, w)), rounding);
  let least = inline.always(top(planes, x, y, z, u, v, w));
  least = f32x4.pmin(least, inline.always(top(planes + PLANE_BYTES, x, y, z, u, v, w)));
  least = f32x4.pmin(least, inline.always(top(planes + 2 * PLANE_BYTES, x, y, z, u, v, w)));
  least = f32x4.pmin(least, inline.always(top(planes + 3 * PLANE_BYTES, x, y, z, u, v, w)));
  least = f32x4.pmin(least, inline.always(top(planes + 4 * PLANE_BYTES, x, y, z, u, v, w)));
  least = f32x4.pmin(least, inline.always(top(planes + 5 * PLANE_BYTES, x, y, z, u, v, w)));
  const thinnest = f32x4.pmin(f32x4.pmin(f32x4.pmin(f32x4.splat(0), u), v), w);
  return i32x4.bitmask(f32x4.lt(f32x4.pmin(thinnest, f32x4.add(least, slack)), f32x4.splat(0)));
}

function hiddenInstances(planes: usize, sphere: usize, matrices: usize, gap: u32, rounding: v128): u32 {
  const later = matrices + 2 * gap;
  const ax = evens(lows(matrices, gap), lows(later, gap));
  const ay = odds(lows(matrices, gap), lows(later, gap));
  const az = evens(highs(matrices, gap), highs(later, gap));
  const bx = evens(lows(matrices + 16, gap), lows(later + 16, gap));
  const by = odds(lows(matrices + 16, gap), lows(later + 16, gap));
  const bz = evens(highs(matrices + 16, gap), highs(later + 16, gap));
  const cx = evens(lows(matrices + 32, gap), lows(later + 32, gap));
  const cy = odds(lows(matrices + 32, gap), lows(later + 32, gap));
  const cz = evens(highs(matrices + 32, gap), highs(later + 32, gap));

  // The longest column is too short under a shear. Gershgorin's bound is never, and is the same without one.
  const ab = f32x4.abs(combine3(ax, bx, ay, by, az, bz));
  const bc = f32x4.abs(combine3(bx, cx, by, cy, bz, cz));
  const ca = f32x4.abs(combine3(cx, ax, cy, ay, cz, az));
  // Compared as integers, so that NaN wins. The floor stands in for squares too small for a float.
  let square = i32x4.max_u(add3(combine3(ax, ax, ay, ay, az, az), ab, ca), f32x4.splat(1e-36));
  square = i32x4.max_u(square, add3(combine3(bx, bx, by, by, bz, bz), ab, bc));
  square = i32x4.max_u(square, add3(combine3(cx, cx, cy, cy, cz, cz), bc, ca));
  const radius = f32x4.mul(f32x4.sqrt(square), v128.load32_splat(sphere, 12));

  const u = v128.load32_splat(sphere);
  const v = v128.load32_splat(sphere, 4);
  const w = v128.load32_splat(sphere, 8);
  const x = f32x4.add(combine3(ax, u, bx, v, cx, w), evens(lows(matrices + 48, gap), lows(later + 48, gap)));
  const y = f32x4.add(combine3(ay, u, by, v, cy, w), odds(lows(matrices + 48, gap), lows(later + 48, gap)));
  const z = f32x4.add(combine3(az, u, bz, v, cz, w), evens(highs(matrices + 48, gap), highs(later + 48, gap)));
  return i32x4.bitmask(inline.always(behind(planes, x, y, z, radius, rounding)));
}
