import type { Mat2 } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import type { Vec2Like } from '../../types/vectors.js';
import type { Numbers } from '../support/numbers.js';

/** Scales along each axis. A negative factor mirrors, and zero flattens. */
export function scaling(factors: Vec2Like, out?: Mat2): Mat2;
export function scaling(factors: Numbers, out: Four = [0, 0, 0, 0]): Four {
  const x = factors[0];
  const y = factors[1];
  out[0] = x;
  out[1] = 0;
  out[2] = 0;
  out[3] = y;
  return out;
}

/** A turn in radians: a quarter turn carries +X to +Y. */
export function rotation(angle: number, out: Mat2 = [0, 0, 0, 0]): Mat2 {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  out[0] = cos;
  out[1] = sin;
  out[2] = 0 - sin;
  out[3] = cos;
  return out;
}
