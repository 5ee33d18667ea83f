import { rangeError } from '../../errors/index.js';
import { substitute, triangulate } from './elimination.js';
import type { Numbers } from './numbers.js';

/**
 * Whether cofactors give a good inverse: the determinant kept most of its digits, against the summed sizes of its
 * terms, and neither overflowed nor underflowed. No scaling of a row or a column changes that ratio.
 */
export function isWellConditioned(determinant: number, terms: number): boolean {
  return Math.abs(determinant) > 1e-6 * terms + 1e-280;
}

/** The slow and careful inverse, for what `isWellConditioned` refuses. Gives false, and writes nothing, if there is none. */
export function invertByElimination(m: Numbers, size: number, stride: number, out: number[]): boolean {
  const rows = triangulate(m, size, stride);
  if (!substitute(rows)) return false;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) out[j * stride + i] = rows[i].cells[size + j];
  }
  return true;
}

/** Inverts the 2 by 2 matrix at the start of `m`. Gives false, and writes nothing, if it is singular. */
export function invert2x2(m: Numbers, out: number[]): boolean {
  // biome-ignore format: a column a line
  const xx = m[0], xy = m[1],
        yx = m[2], yy = m[3];
  const determinant = xx * yy - xy * yx;
  if (!isWellConditioned(determinant, Math.abs(xx * yy) + Math.abs(xy * yx))) return invertByElimination(m, 2, 2, out);
  out[0] = yy / determinant;
  out[1] = 0 - xy / determinant;
  out[2] = 0 - yx / determinant;
  out[3] = xx / determinant;
  return true;
}

/** Inverts the 3 by 3 matrix at the start of `m`. Gives false, and writes nothing, if it is singular. */
export function invert3x3(m: Numbers, out: number[]): boolean {
  // biome-ignore format: a column a line
  const xx = m[0], xy = m[1], xz = m[2],
        yx = m[3], yy = m[4], yz = m[5],
        zx = m[6], zy = m[7], zz = m[8];
  const cx = yy * zz - yz * zy;
  const cy = yz * zx - yx * zz;
  const cz = yx * zy - yy * zx;
  const determinant = xx * cx + xy * cy + xz * cz;
  const terms =
    Math.abs(xx) * (Math.abs(yy * zz) + Math.abs(yz * zy)) +
    Math.abs(xy) * (Math.abs(yz * zx) + Math.abs(yx * zz)) +
    Math.abs(xz) * (Math.abs(yx * zy) + Math.abs(yy * zx));
  if (!isWellConditioned(determinant, terms)) return invertByElimination(m, 3, 3, out);
  const scale = 1 / determinant;
  out[0] = cx * scale;
  out[1] = (zy * xz - zz * xy) * scale;
  out[2] = (xy * yz - xz * yy) * scale;
  out[3] = cy * scale;
  out[4] = (zz * xx - zx * xz) * scale;
  out[5] = (xz * yx - xx * yz) * scale;
  out[6] = cz * scale;
  out[7] = (zx * xy - zy * xx) * scale;
  out[8] = (xx * yy - xy * yx) * scale;
  return true;
}

/** Writes the translation of an affine inverse whose axes are already in `out`: they carry back that of `m`. */
export function invertTranslation(m: Numbers, stride: number, out: number[]): void {
  const x = m[3 * stride];
  const y = m[3 * stride + 1];
  const z = m[3 * stride + 2];
  out[3 * stride] = 0 - (out[0] * x + out[stride] * y + out[2 * stride] * z);
  out[3 * stride + 1] = 0 - (out[1] * x + out[stride + 1] * y + out[2 * stride + 1] * z);
  out[3 * stride + 2] = 0 - (out[2] * x + out[stride + 2] * y + out[2 * stride + 2] * z);
}

/** Throws the error for a matrix that has no inverse. */
export function refuseSingular(caller: string, argument = 'm'): never {
  throw rangeError('singular', caller, `${argument} is singular or not finite, so it has no inverse.`, { argument });
}
