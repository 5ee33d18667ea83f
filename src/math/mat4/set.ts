import type { Sixteen } from '../../types/tuples.js';
import type { Numbers } from '../support/numbers.js';

/** Writes three axes and a translation, over the last row `0, 0, 0, 1`. */
// biome-ignore format: a column a line
export function setAffine(
  out: Sixteen,
  xx: number, xy: number, xz: number,
  yx: number, yy: number, yz: number,
  zx: number, zy: number, zz: number,
  tx: number, ty: number, tz: number,
): Sixteen {
  out[0] = xx; out[1] = xy; out[2] = xz; out[3] = 0;
  out[4] = yx; out[5] = yy; out[6] = yz; out[7] = 0;
  out[8] = zx; out[9] = zy; out[10] = zz; out[11] = 0;
  out[12] = tx; out[13] = ty; out[14] = tz; out[15] = 1;
  return out;
}

/** Writes `T·R·S`. */
// biome-ignore format: a column a line
export function setParts(out: Sixteen, translation: Numbers, rotation: Numbers, scale: Numbers): Sixteen {
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  const x2 = x + x, y2 = y + y, z2 = z + z;
  const xx = x * x2, xy = x * y2, xz = x * z2, yy = y * y2, yz = y * z2, zz = z * z2;
  const wx = w * x2, wy = w * y2, wz = w * z2;
  const sx = scale[0], sy = scale[1], sz = scale[2];
  const tx = translation[0], ty = translation[1], tz = translation[2];
  out[0] = (1 - (yy + zz)) * sx; out[1] = (xy + wz) * sx; out[2] = (xz - wy) * sx; out[3] = 0;
  out[4] = (xy - wz) * sy; out[5] = (1 - (xx + zz)) * sy; out[6] = (yz + wx) * sy; out[7] = 0;
  out[8] = (xz + wy) * sz; out[9] = (yz - wx) * sz; out[10] = (1 - (xx + yy)) * sz; out[11] = 0;
  out[12] = tx; out[13] = ty; out[14] = tz; out[15] = 1;
  return out;
}

/** The parts that do nothing. */
export const NO_TRANSLATION: Numbers = [0, 0, 0];
export const NO_ROTATION: Numbers = [0, 0, 0, 1];
export const NO_SCALE: Numbers = [1, 1, 1];
