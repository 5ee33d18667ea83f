import type { Mat2Like } from '../../types/transforms.js';
import type { Numbers } from '../support/numbers.js';

/** The factor by which `m` scales areas: negative if it mirrors, zero if it flattens. */
export function determinant(m: Mat2Like): number;
export function determinant(m: Numbers): number {
  return m[0] * m[3] - m[1] * m[2];
}
