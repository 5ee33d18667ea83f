import type { Numbers } from '../../math/support/numbers.js';

/** Whether w is exactly 1 at every point. `mat4.isAffine` has a tolerance, which a bound cannot afford. */
export function keepsW(m: Numbers): boolean {
  return m[3] === 0 && m[7] === 0 && m[11] === 0 && m[15] === 1;
}
