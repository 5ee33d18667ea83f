import { identity } from '../../math/mat4/values.js';
import type { Sixteen } from '../../types/tuples.js';
import type { ClipOptions } from '../options.js';
import { checkPositive, refuse } from './checks.js';
import { farDepth, forwardZ, nearDepth, topY } from './clip.js';

/**
 * Checks the options that every perspective lens has, and writes the lens. With y up, a point at `x` and at distance
 * `d` lands at `scaleX·x / d + shiftX`.
 */
export function writePerspective(
  caller: string,
  options: ClipOptions & { readonly near: number; readonly far?: number },
  scaleX: number,
  scaleY: number,
  shiftX: number,
  shiftY: number,
  out: Sixteen = identity(),
): Sixteen {
  const { near, far = Infinity } = options;
  checkPositive(caller, 'near', near);
  if (!(far > near)) refuse(caller, 'far', far, `above near, ${near}`);
  const forward = forwardZ(caller, options);
  const last = farDepth(caller, options);
  const span = last - nearDepth(caller, options);
  // In this form an infinite far plane needs no case of its own.
  const excess = near / (far - near);
  out.fill(0);
  out[0] = scaleX;
  out[5] = scaleY * topY(options);
  // Adding zero turns -0 into 0, which tests and printers tell apart.
  out[8] = shiftX * forward + 0;
  out[9] = shiftY * forward * topY(options) + 0;
  out[10] = (last + span * excess) * forward + 0;
  out[11] = forward;
  out[14] = -span * near * (1 + excess);
  return out;
}
