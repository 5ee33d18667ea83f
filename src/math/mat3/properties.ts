import type { Mat3Like } from '../../types/transforms.js';
import { mirrors3x3 } from '../support/axes.js';
import type { Numbers } from '../support/numbers.js';

/** The factor by which `m` scales volumes: negative if it mirrors, zero if it flattens. */
export function determinant(m: Mat3Like): number;
export function determinant(m: Numbers): number {
  return m[0] * (m[4] * m[8] - m[5] * m[7]) + m[1] * (m[5] * m[6] - m[3] * m[8]) + m[2] * (m[3] * m[7] - m[4] * m[6]);
}

/** Whether `m` turns space inside out, so that triangles change their winding. A flat matrix does not. */
export function mirrors(m: Mat3Like): boolean;
export function mirrors(m: Numbers): boolean {
  return mirrors3x3(m, 3);
}
