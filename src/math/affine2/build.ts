import type { Untagged } from '../../types/tags.js';
import type { Affine2, Affine2Like, Mat3 } from '../../types/transforms.js';
import type { Nine, Six } from '../../types/tuples.js';
import type { Vec2Like } from '../../types/vectors.js';
import { set as setMat3 } from '../mat3/set.js';
import type { Numbers } from '../support/numbers.js';
import { set } from './set.js';

/** Moves points by `offset`. Directions are not changed. */
export function translation(offset: Vec2Like, out?: Affine2): Affine2;
export function translation(offset: Numbers, out: Six = [0, 0, 0, 0, 0, 0]): Six {
  return set(out, 1, 0, 0, 1, offset[0], offset[1]);
}

/** A turn in radians: a quarter turn carries +X to +Y. On a canvas, whose y points down, that looks clockwise. */
export function rotation(angle: number, out: Affine2 = [0, 0, 0, 0, 0, 0]): Affine2 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return set(out, cos, sin, 0 - sin, cos, 0, 0);
}

/** Scales along each axis. A negative factor mirrors, and zero flattens. */
export function scaling(factors: Vec2Like, out?: Affine2): Affine2;
export function scaling(factors: Numbers, out: Six = [0, 0, 0, 0, 0, 0]): Six {
  return set(out, factors[0], 0, 0, factors[1], 0, 0);
}

/** The matrix that does the same to `[x, y, 1]`. */
export function toMat3<From = Untagged, To = Untagged>(
  m: Affine2Like<From, To>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function toMat3(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return setMat3(out, m[0], m[1], 0, m[2], m[3], 0, m[4], m[5], 1);
}
