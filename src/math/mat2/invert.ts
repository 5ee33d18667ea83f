import type { Untagged } from '../../types/tags.js';
import type { Mat2, Mat2Like } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import { invert2x2, refuseSingular } from '../support/inverse.js';
import type { Numbers } from '../support/numbers.js';

/**
 * The matrix that undoes `m`, at any scale. Throws a `RangeError`, and leaves `out` alone, if `m` is singular or would
 * be but for rounding.
 */
export function invert<From = Untagged, To = Untagged>(
  m: Mat2Like<From, To>,
  out?: NoInfer<Mat2<To, From>>,
): Mat2<To, From>;
export function invert(m: Numbers, out: Four = [0, 0, 0, 0]): Four {
  return tryInvert(m, out) ?? refuseSingular('mat2.invert');
}

/** As `invert`, but gives `null` for a singular matrix, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: Mat2Like<From, To>,
  out?: NoInfer<Mat2<To, From>>,
): Mat2<To, From> | null;
export function tryInvert(m: Numbers, out: Four = [0, 0, 0, 0]): Four | null {
  return invert2x2(m, out) ? out : null;
}
