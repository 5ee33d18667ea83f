import { argumentError } from '../../errors/index.js';
import type { Numbers } from '../support/numbers.js';
import { isAffine } from './properties.js';

/** Throws if `m` has perspective. `subject` names the function and its argument. */
export function checkAffine(subject: string, m: Numbers): void {
  // Loose enough for a last row that has been through another library's 32-bit inverse.
  if (!isAffine(m, 1e-6)) throw argumentError('not-affine', subject, 'is not affine: its last row must be 0, 0, 0, 1.');
}
