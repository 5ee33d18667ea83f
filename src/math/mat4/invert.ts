import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen } from '../../types/tuples.js';
import {
  invert3x3,
  invertByElimination,
  invertTranslation,
  isWellConditioned,
  refuseSingular,
} from '../support/inverse.js';
import type { Numbers } from '../support/numbers.js';
import { setAffine } from './set.js';

/**
 * The matrix that undoes `m`, at any scale. Throws a `RangeError`, and leaves `out` alone, if `m` is singular or would
 * be but for rounding.
 */
export function invert<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From>;
export function invert(m: Numbers, out: Sixteen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Sixteen {
  return tryInvert(m, out) ?? refuseSingular('mat4.invert');
}

/** As `invert`, but gives `null` for a singular matrix, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From> | null;
export function tryInvert(m: Numbers, out: Sixteen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Sixteen | null {
  return m[3] === 0 && m[7] === 0 && m[11] === 0 && m[15] === 1 ? tryInvertAffine(m, out) : tryInvertProjective(m, out);
}

/** As `invert`, for a matrix whose last row is taken to be `0, 0, 0, 1`, whatever it holds. */
export function invertAffine<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From>;
export function invertAffine(m: Numbers, out: Sixteen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Sixteen {
  return tryInvertAffine(m, out) ?? refuseSingular('mat4.invertAffine');
}

/** The inverse of a rotation and a translation, by transposing. That `m` is rigid is not checked: see `isRigid`. */
export function invertRigid<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From>;
export function invertRigid(m: Numbers, out: Sixteen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Sixteen {
  setAffine(out, m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10], m[12], m[13], m[14]);
  invertTranslation(out, 4, out);
  return out;
}

function tryInvertAffine(m: Numbers, out: Sixteen): Sixteen | null {
  if (!invert3x3(m, 4, out, 4)) return null;
  invertTranslation(m, 4, out);
  out[3] = 0;
  out[7] = 0;
  out[11] = 0;
  out[15] = 1;
  return out;
}

function tryInvertProjective(m: Numbers, out: Sixteen): Sixteen | null {
  // biome-ignore format: a column a line
  const xx = m[0], xy = m[1], xz = m[2], xw = m[3],
        yx = m[4], yy = m[5], yz = m[6], yw = m[7],
        zx = m[8], zy = m[9], zz = m[10], zw = m[11],
        wx = m[12], wy = m[13], wz = m[14], ww = m[15];
  // The 2 by 2 minors of the first two columns, then those of the last two.
  const a0 = xx * yy - xy * yx;
  const a1 = xx * yz - xz * yx;
  const a2 = xx * yw - xw * yx;
  const a3 = xy * yz - xz * yy;
  const a4 = xy * yw - xw * yy;
  const a5 = xz * yw - xw * yz;
  const b0 = zx * wy - zy * wx;
  const b1 = zx * wz - zz * wx;
  const b2 = zx * ww - zw * wx;
  const b3 = zy * wz - zz * wy;
  const b4 = zy * ww - zw * wy;
  const b5 = zz * ww - zw * wz;
  const determinant = a0 * b5 - a1 * b4 + a2 * b3 + a3 * b2 - a4 * b1 + a5 * b0;
  const terms =
    (Math.abs(xx * yy) + Math.abs(xy * yx)) * (Math.abs(zz * ww) + Math.abs(zw * wz)) +
    (Math.abs(xx * yz) + Math.abs(xz * yx)) * (Math.abs(zy * ww) + Math.abs(zw * wy)) +
    (Math.abs(xx * yw) + Math.abs(xw * yx)) * (Math.abs(zy * wz) + Math.abs(zz * wy)) +
    (Math.abs(xy * yz) + Math.abs(xz * yy)) * (Math.abs(zx * ww) + Math.abs(zw * wx)) +
    (Math.abs(xy * yw) + Math.abs(xw * yy)) * (Math.abs(zx * wz) + Math.abs(zz * wx)) +
    (Math.abs(xz * yw) + Math.abs(xw * yz)) * (Math.abs(zx * wy) + Math.abs(zy * wx));
  if (!isWellConditioned(determinant, terms)) return invertByElimination(m, 4, 4, out, 4) ? out : null;
  const scale = 1 / determinant;
  out[0] = (yy * b5 - yz * b4 + yw * b3) * scale;
  out[1] = (xz * b4 - xy * b5 - xw * b3) * scale;
  out[2] = (wy * a5 - wz * a4 + ww * a3) * scale;
  out[3] = (zz * a4 - zy * a5 - zw * a3) * scale;
  out[4] = (yz * b2 - yx * b5 - yw * b1) * scale;
  out[5] = (xx * b5 - xz * b2 + xw * b1) * scale;
  out[6] = (wz * a2 - wx * a5 - ww * a1) * scale;
  out[7] = (zx * a5 - zz * a2 + zw * a1) * scale;
  out[8] = (yx * b4 - yy * b2 + yw * b0) * scale;
  out[9] = (xy * b2 - xx * b4 - xw * b0) * scale;
  out[10] = (wx * a4 - wy * a2 + ww * a0) * scale;
  out[11] = (zy * a2 - zx * a4 - zw * a0) * scale;
  out[12] = (yy * b1 - yx * b3 - yz * b0) * scale;
  out[13] = (xx * b3 - xy * b1 + xz * b0) * scale;
  out[14] = (wy * a1 - wx * a3 - wz * a0) * scale;
  out[15] = (zx * a3 - zy * a1 + zz * a0) * scale;
  return out;
}
