// One normal or tangent under the 3 by 3 matrix whose columns are `a`, `b` and `c`.
import { combine3, cross, dot3, minor, yzx } from './lanes';

/** A sum of float squares between these has neither overflowed nor lost digits. */
const LEAST_SQUARE: f32 = 1e-30;
const GREATEST_SQUARE: f32 = 1e30;

function isSafe(squares: v128): bool {
  const square = f32x4.extract_lane(squares, 0);
  return square > LEAST_SQUARE && square < GREATEST_SQUARE;
}

/** The normal at `normal` under the inverse transpose, at unit length. */
export function turnNormal(a: v128, b: v128, c: v128, normal: usize): v128 {
  // The cofactors, with their lanes in the order z, x, y.
  const bc = minor(b, yzx(c), yzx(b), c);
  const ca = minor(c, yzx(a), yzx(c), a);
  const ab = minor(a, yzx(b), yzx(a), b);
  const x = v128.load32_splat(normal);
  const turned = yzx(combine3(bc, x, ca, v128.load32_splat(normal, 4), ab, v128.load32_splat(normal, 8)));
  const squares = dot3(turned, turned);
  if (!isSafe(squares)) return turnInDoubles(a, b, c, normal, true);
  const flip = i32x4.shl(f32x4.lt(dot3(a, yzx(bc)), f32x4.splat(0)), 31);
  return f32x4.div(v128.xor(turned, flip), f32x4.sqrt(squares));
}

/** The tangent at `tangent` under the matrix, at unit length, with its fourth number negated under a mirror. */
export function turnTangent(a: v128, b: v128, c: v128, tangent: usize): v128 {
  const x = v128.load32_splat(tangent);
  const turned = combine3(a, x, b, v128.load32_splat(tangent, 4), c, v128.load32_splat(tangent, 8));
  const squares = dot3(turned, turned);
  const volume = f32x4.extract_lane(dot3(a, cross(b, c)), 0);
  if (!isSafe(squares) || !isSafe(f32x4.splat(abs(volume)))) return turnInDoubles(a, b, c, tangent, false);
  const side = load<f32>(tangent, 12);
  return f32x4.replace_lane(f32x4.div(turned, f32x4.sqrt(squares)), 3, side * copysign<f32>(1, volume));
}

/** For sizes whose squares a float cannot hold. No product of floats here leaves the range of a double. */
function turnInDoubles(a: v128, b: v128, c: v128, vector: usize, isNormal: bool): v128 {
  const ax = f64(f32x4.extract_lane(a, 0));
  const ay = f64(f32x4.extract_lane(a, 1));
  const az = f64(f32x4.extract_lane(a, 2));
  const bx = f64(f32x4.extract_lane(b, 0));
  const by = f64(f32x4.extract_lane(b, 1));
  const bz = f64(f32x4.extract_lane(b, 2));
  const cx = f64(f32x4.extract_lane(c, 0));
  const cy = f64(f32x4.extract_lane(c, 1));
  const cz = f64(f32x4.extract_lane(c, 2));
  const u = f64(load<f32>(vector));
  const v = f64(load<f32>(vector, 4));
  const w = f64(load<f32>(vector, 8));
  const sign: f64 = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx) < 0 ? -1 : 1;

  let x = u * ax + v * bx + w * cx;
  let y = u * ay + v * by + w * cy;
  let z = u * az + v * bz + w * cz;
  if (isNormal) {
    x = sign * (u * (by * cz - bz * cy) + v * (cy * az - cz * ay) + w * (ay * bz - az * by));
    y = sign * (u * (bz * cx - bx * cz) + v * (cz * ax - cx * az) + w * (az * bx - ax * bz));
    z = sign * (u * (bx * cy - by * cx) + v * (cx * ay - cy * ax) + w * (ax * by - ay * bx));
  }
  const length = sqrt(x * x + y * y + z * z);
  const scale = length > 0 ? 1 / length : 1;
  return f32x4(f32(x * scale), f32(y * scale), f32(z * scale), isNormal ? 0 : f32(sign) * load<f32>(vector, 12));
}
