import type { Untagged } from '../../types/tags.js';
import type { Mat3, Mat3Like } from '../../types/transforms.js';
import type { Nine } from '../../types/tuples.js';
import { invert3x3, refuseSingular } from '../support/inverse.js';
import type { Numbers } from '../support/numbers.js';

/**
 * The matrix that undoes `m`, at any scale. Throws a `RangeError`, and leaves `out` alone, if `m` is singular or would
 * be but for rounding.
 */
export function invert<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out?: NoInfer<Mat3<To, From>>,
): Mat3<To, From>;
export function invert(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return tryInvert(m, out) ?? refuseSingular('mat3.invert');
}

/** As `invert`, but gives `null` for a singular matrix, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out?: NoInfer<Mat3<To, From>>,
): Mat3<To, From> | null;
export function tryInvert(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine | null {
  return invert3x3(m, out) ? out : null;
}
