// A ray against a triangle, after Woop, Benthin and Wald. Each corner is projected along the ray by itself, so every
// triangle at a vertex sees it at the same spot, and the sign of each edge is exact: nothing passes between them.
import {
  HIT_NORMAL,
  HIT_POINT,
  HIT_TRIANGLE,
  HIT_WEIGHTS,
  RAY_DIRECTION,
  RAY_FACES,
  RAY_FAR,
  RAY_LENGTH,
  RAY_NEAR,
  RAY_ORIGIN,
  VIEW_AXES,
  VIEW_DIRECTION,
  VIEW_ORIGIN,
} from '../../layouts/ray';

/** Call it whenever the record's origin or direction has changed. It keeps the hit. */
export function prepareRay(ray: usize): void {
  const x = abs(load<f64>(ray, RAY_DIRECTION));
  const y = abs(load<f64>(ray, RAY_DIRECTION + 8));
  const z = abs(load<f64>(ray, RAY_DIRECTION + 16));
  const longest: u32 = select<u32>(0, select<u32>(1, 2, y >= z), x >= max(y, z));
  inline.always(placeAxis(ray, 0, select<u32>(0, longest + 1, longest === 2)));
  inline.always(placeAxis(ray, 1, select<u32>(2, longest - 1, longest === 0)));
  inline.always(placeAxis(ray, 2, longest));
}

function placeAxis(ray: usize, place: u32, axis: u32): void {
  store<u32>(ray + place * 4, axis, VIEW_AXES);
  store<f64>(ray + place * 8, load<f64>(ray + axis * 8, RAY_ORIGIN), VIEW_ORIGIN);
  store<f64>(ray + place * 8, load<f64>(ray + axis * 8, RAY_DIRECTION), VIEW_DIRECTION);
}

/**
 * Tests the triangle whose corners, three numbers of type `T` each, are at `a`, `b` and `c`. A hit that is nearer than
 * the record's, or as near and of a lower `triangle`, replaces it and gives true.
 */
export function intersectTriangle<T>(ray: usize, a: usize, b: usize, c: usize, triangle: u32): bool {
  const x = load<u32>(ray, VIEW_AXES) * sizeof<T>();
  const y = load<u32>(ray, VIEW_AXES + 4) * sizeof<T>();
  const z = load<u32>(ray, VIEW_AXES + 8) * sizeof<T>();
  const ox = load<f64>(ray, VIEW_ORIGIN);
  const oy = load<f64>(ray, VIEW_ORIGIN + 8);
  const oz = load<f64>(ray, VIEW_ORIGIN + 16);
  const dx = load<f64>(ray, VIEW_DIRECTION);
  const dy = load<f64>(ray, VIEW_DIRECTION + 8);
  const dz = load<f64>(ray, VIEW_DIRECTION + 16);

  // With no division, a ray through an edge stays on it when the numbers are short.
  const az = f64(load<T>(a + z)) - oz;
  const bz = f64(load<T>(b + z)) - oz;
  const cz = f64(load<T>(c + z)) - oz;
  const ax = (f64(load<T>(a + x)) - ox) * dz - az * dx;
  const ay = (f64(load<T>(a + y)) - oy) * dz - az * dy;
  const bx = (f64(load<T>(b + x)) - ox) * dz - bz * dx;
  const by = (f64(load<T>(b + y)) - oy) * dz - bz * dy;
  const cx = (f64(load<T>(c + x)) - ox) * dz - cz * dx;
  const cy = (f64(load<T>(c + y)) - oy) * dz - cz * dy;

  // Rounding can turn these to zero, but never to the wrong sign.
  let u = cx * by - cy * bx;
  let v = ax * cy - ay * cx;
  let w = bx * ay - by * ax;
  if ((i32(u < 0) | i32(v < 0) | i32(w < 0)) & (i32(u > 0) | i32(v > 0) | i32(w > 0))) return false;

  // Close to an edge, or with the triangle seen edge on, they have lost digits.
  const small = 1e-3 * (abs(ax) + abs(bx) + abs(cx)) * (abs(ay) + abs(by) + abs(cy));
  if (abs(u) <= small || abs(v) <= small || abs(w) <= small) {
    u = exactCross(cx, cy, bx, by);
    v = exactCross(ax, ay, cx, cy);
    w = exactCross(bx, by, ax, ay);
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return false;
  }

  const sum = u + v + w;
  if (sum === 0 || sum * dz * load<f64>(ray, RAY_FACES) < 0) return false;
  v = abs(v / sum);
  w = abs(w / sum);
  const distance = ((az + v * (bz - az) + w * (cz - az)) / dz) * load<f64>(ray, RAY_LENGTH);
  const far = load<f64>(ray, RAY_FAR);
  if (!(distance >= load<f64>(ray, RAY_NEAR) && distance <= far)) return false;
  if (distance === far && triangle >= load<u32>(ray, HIT_TRIANGLE)) return false;

  store<f64>(ray, abs(distance), RAY_FAR);
  store<u32>(ray, triangle, HIT_TRIANGLE);
  describeHit<T>(ray, a, b, c, abs(u / sum), v, w);
  return true;
}

/** A bit for each of four sides of the ray, as `intersectTriangle` sees a point of doubles. Corners that share one miss. */
export function sidesOf(ray: usize, point: usize): u32 {
  const x = v128.load64_zero(point + load<u32>(ray, VIEW_AXES) * 8);
  const across = f64x2.sub(
    v128.load64_lane(point + load<u32>(ray, VIEW_AXES + 4) * 8, x, 1),
    v128.load(ray, VIEW_ORIGIN),
  );
  const along = f64x2.sub(
    v128.load64_splat(point + load<u32>(ray, VIEW_AXES + 8) * 8),
    v128.load64_splat(ray, VIEW_ORIGIN + 16),
  );
  const first = f64x2.mul(across, v128.load64_splat(ray, VIEW_DIRECTION + 16));
  const second = f64x2.mul(along, v128.load(ray, VIEW_DIRECTION));
  return i64x2.bitmask(f64x2.lt(first, second)) | (i64x2.bitmask(f64x2.gt(first, second)) << 2);
}

/** Writes a hit's weights, its point, and its triangle's normal at any length. */
export function describeHit<T>(record: usize, a: usize, b: usize, c: usize, u: f64, v: f64, w: f64): void {
  const ax = f64(load<T>(a));
  const ay = f64(load<T>(a, sizeof<T>()));
  const az = f64(load<T>(a, 2 * sizeof<T>()));
  const bx = f64(load<T>(b)) - ax;
  const by = f64(load<T>(b, sizeof<T>())) - ay;
  const bz = f64(load<T>(b, 2 * sizeof<T>())) - az;
  const cx = f64(load<T>(c)) - ax;
  const cy = f64(load<T>(c, sizeof<T>())) - ay;
  const cz = f64(load<T>(c, 2 * sizeof<T>())) - az;
  inline.always(storeThree(record + HIT_WEIGHTS, u, v, w));
  inline.always(storeThree(record + HIT_POINT, ax + (v * bx + w * cx), ay + (v * by + w * cy), az + (v * bz + w * cz)));
  inline.always(storeThree(record + HIT_NORMAL, by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx));
}

export function storeThree(at: usize, x: f64, y: f64, z: f64): void {
  store<f64>(at, x);
  store<f64>(at, y, 8);
  store<f64>(at, z, 16);
}

/** `ax·by − ay·bx`, with the right sign and nearly all its digits however much cancels. */
function exactCross(ax: f64, ay: f64, bx: f64, by: f64): f64 {
  return ax * by - ay * bx + (productError(ax, by) - productError(ay, bx));
}

/** What rounding takes from `a·b`, by Dekker's split of each into halves. */
function productError(a: f64, b: f64): f64 {
  const aHigh = a * 134217729 - (a * 134217729 - a);
  const bHigh = b * 134217729 - (b * 134217729 - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
