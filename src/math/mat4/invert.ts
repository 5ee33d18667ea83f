import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen } from '../../types/tuples.js';
import { blank16 } from '../support/blank.js';
import { invertByElimination, invertTranslation, isWellConditioned, refuseSingular } from '../support/inverse.js';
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
export function invert(m: Numbers, out: Sixteen = blank16()): Sixteen {
  return tryInvert(m, out) ?? refuseSingular('mat4.invert');
}

/** As `invert`, but gives `null` for a singular matrix, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From> | null;
export function tryInvert(m: Numbers, out: Sixteen = blank16()): Sixteen | null {
  return m[3] === 0 && m[7] === 0 && m[11] === 0 && m[15] === 1 ? tryInvertAffine(m, out) : tryInvertProjective(m, out);
}

/** As `invert`, for a matrix whose last row is taken to be `0, 0, 0, 1`, whatever it holds. */
export function invertAffine<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From>;
export function invertAffine(m: Numbers, out: Sixteen = blank16()): Sixteen {
  return tryInvertAffine(m, out) ?? refuseSingular('mat4.invertAffine');
}

/** The inverse of a rotation and a translation, by transposing. That `m` is rigid is not checked: see `isRigid`. */
export function invertRigid<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From>;
export function invertRigid(m: Numbers, out: Sixteen = blank16()): Sixteen {
  setAffine(out, m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10], m[12], m[13], m[14]);
  invertTranslation(out, 4, out);
  return out;
}

// Nearly every matrix that is inverted is affine, so this repeats `invert3x3` with nothing left to look up or call.
function tryInvertAffine(m: Numbers, out: Sixteen): Sixteen | null {
  // biome-ignore format: a column a line
  const xx = m[0], xy = m[1], xz = m[2],
        yx = m[4], yy = m[5], yz = m[6],
        zx = m[8], zy = m[9], zz = m[10];
  const cx = yy * zz - yz * zy;
  const cy = yz * zx - yx * zz;
  const cz = yx * zy - yy * zx;
  const determinant = xx * cx + xy * cy + xz * cz;
  const bound =
    (Math.abs(xx) + Math.abs(xy) + Math.abs(xz)) *
    (Math.abs(yx) + Math.abs(yy) + Math.abs(yz)) *
    (Math.abs(zx) + Math.abs(zy) + Math.abs(zz));
  if (!isWellConditioned(determinant, bound)) return tryEliminateAffine(m, out);
  const scale = 1 / determinant;
  const x = m[12];
  const y = m[13];
  const z = m[14];
  out[0] = cx * scale;
  out[1] = (zy * xz - zz * xy) * scale;
  out[2] = (xy * yz - xz * yy) * scale;
  out[3] = 0;
  out[4] = cy * scale;
  out[5] = (zz * xx - zx * xz) * scale;
  out[6] = (xz * yx - xx * yz) * scale;
  out[7] = 0;
  out[8] = cz * scale;
  out[9] = (zx * xy - zy * xx) * scale;
  out[10] = (xx * yy - xy * yx) * scale;
  out[11] = 0;
  out[12] = 0 - (out[0] * x + out[4] * y + out[8] * z);
  out[13] = 0 - (out[1] * x + out[5] * y + out[9] * z);
  out[14] = 0 - (out[2] * x + out[6] * y + out[10] * z);
  out[15] = 1;
  return out;
}

function tryInvertProjective(m: Numbers, out: Sixteen): Sixteen | null {
  // biome-ignore format: a column a line
  const xx = m[0], xy = m[1], xz = m[2], xw = m[3],
        yx = m[4], yy = m[5], yz = m[6], yw = m[7],
        zx = m[8], zy = m[9], zz = m[10], zw = m[11],
        wx = m[12], wy = m[13], wz = m[14], ww = m[15];
  // The columns' sizes bound the terms for less work, and nearly every matrix passes against that.
  const bound =
    (Math.abs(xx) + Math.abs(xy) + Math.abs(xz) + Math.abs(xw)) *
    (Math.abs(yx) + Math.abs(yy) + Math.abs(yz) + Math.abs(yw)) *
    (Math.abs(zx) + Math.abs(zy) + Math.abs(zz) + Math.abs(zw)) *
    (Math.abs(wx) + Math.abs(wy) + Math.abs(wz) + Math.abs(ww));
  // Testing it here also makes V8 finish the sum before the minors crowd the registers.
  if (!(bound < 1e280)) return tryEliminate(m, out);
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
  if (!isWellConditioned(determinant, bound) && !isWellConditioned(determinant, termsOf(m)))
    return tryEliminate(m, out);
  const scale = 1 / determinant;
  out[0] = (b5 * yy - b4 * yz + b3 * yw) * scale;
  out[1] = (b4 * xz - b5 * xy - b3 * xw) * scale;
  out[2] = (a5 * wy - a4 * wz + a3 * ww) * scale;
  out[3] = (a4 * zz - a5 * zy - a3 * zw) * scale;
  out[4] = (b2 * yz - b5 * yx - b1 * yw) * scale;
  out[5] = (b5 * xx - b2 * xz + b1 * xw) * scale;
  out[6] = (a2 * wz - a5 * wx - a1 * ww) * scale;
  out[7] = (a5 * zx - a2 * zz + a1 * zw) * scale;
  out[8] = (b4 * yx - b2 * yy + b0 * yw) * scale;
  out[9] = (b2 * xy - b4 * xx - b0 * xw) * scale;
  out[10] = (a4 * wx - a2 * wy + a0 * ww) * scale;
  out[11] = (a2 * zy - a4 * zx - a0 * zw) * scale;
  out[12] = (b1 * yy - b3 * yx - b0 * yz) * scale;
  out[13] = (b3 * xx - b1 * xy + b0 * xz) * scale;
  out[14] = (a1 * wy - a3 * wx - a0 * wz) * scale;
  out[15] = (a3 * zx - a1 * zy + a0 * zz) * scale;
  return out;
}

/** The summed sizes of the determinant's 24 terms. */
function termsOf(m: Numbers): number {
  let sum = 0;
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 4; j++) {
      if (i === j) continue;
      const k = i !== 0 && j !== 0 ? 0 : i !== 1 && j !== 1 ? 1 : 2;
      const l = 6 - i - j - k;
      sum += Math.abs(m[i] * m[4 + j]) * (Math.abs(m[8 + k] * m[12 + l]) + Math.abs(m[8 + l] * m[12 + k]));
    }
  }
  return sum;
}

function tryEliminate(m: Numbers, out: Sixteen): Sixteen | null {
  return invertByElimination(m, 4, 4, out) ? out : null;
}

function tryEliminateAffine(m: Numbers, out: Sixteen): Sixteen | null {
  if (!invertByElimination(m, 3, 4, out)) return null;
  invertTranslation(m, 4, out);
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
  return out;
}
