import type { Mat4Like } from '../../types/transforms.js';
import { mirrors3x3 } from '../support/axes.js';
import type { Numbers } from '../support/numbers.js';

/**
 * The determinant. For an affine matrix it is the factor by which volumes scale: negative for a mirror. A small one
 * does not mean that `m` is singular: ask `tryInvert`.
 */
export function determinant(m: Mat4Like): number;
export function determinant(m: Numbers): number {
  // Expanded along the last row, so that a far translation costs an affine matrix no digits.
  return m[15] * minor(m, 0, 4, 8) - m[11] * minor(m, 0, 4, 12) + m[7] * minor(m, 0, 8, 12) - m[3] * minor(m, 4, 8, 12);
}

/** Whether `m` turns space inside out, so that triangles change their winding. A flat matrix does not. */
export function mirrors(m: Mat4Like): boolean;
export function mirrors(m: Numbers): boolean {
  return isAffine(m) ? mirrors3x3(m, 4) : determinant(m) < 0;
}

/** Whether the last row is `0, 0, 0, 1`, each to within `tolerance` (1e-12 unless given): whether `m` has no perspective. */
export function isAffine(m: Mat4Like, tolerance?: number): boolean;
export function isAffine(m: Numbers, tolerance = 1e-12): boolean {
  return Math.max(Math.abs(m[3]), Math.abs(m[7]), Math.abs(m[11]), Math.abs(m[15] - 1)) <= tolerance;
}

/**
 * Whether `m` only turns and moves: no scale, shear, mirror or perspective. The default `tolerance`, 1e-5, admits a
 * matrix that has been through 32-bit floats.
 */
export function isRigid(m: Mat4Like, tolerance?: number): boolean;
export function isRigid(m: Numbers, tolerance = 1e-5): boolean {
  for (let a = 0; a < 12; a += 4) {
    for (let b = a; b < 12; b += 4) {
      const cosine = m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
      if (!(Math.abs(cosine - (a === b ? 1 : 0)) <= tolerance)) return false;
    }
  }
  return isAffine(m, tolerance) && minor(m, 0, 4, 8) > 0;
}

/** The determinant of the first three rows of the columns that start at `a`, `b` and `c`. */
function minor(m: Numbers, a: number, b: number, c: number): number {
  return (
    m[a] * (m[b + 1] * m[c + 2] - m[b + 2] * m[c + 1]) +
    m[a + 1] * (m[b + 2] * m[c] - m[b] * m[c + 2]) +
    m[a + 2] * (m[b] * m[c + 1] - m[b + 1] * m[c])
  );
}
