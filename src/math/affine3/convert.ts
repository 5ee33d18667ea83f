import type { Untagged } from '../../types/tags.js';
import type { Affine3, Affine3Like, Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen, Twelve } from '../../types/tuples.js';
import { checkAffine } from '../mat4/check.js';
import { setAffine } from '../mat4/set.js';
import { blank16 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';

/** `m` without its last row. Throws a `RangeError` if that row is not `0, 0, 0, 1`, since perspective would be lost. */
export function fromMat4<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Affine3<From, To>>,
): Affine3<From, To>;
export function fromMat4(m: Numbers, out: Twelve = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Twelve {
  checkAffine('affine3.fromMat4: m', m);
  for (let j = 0; j < 4; j++) {
    for (let i = 0; i < 3; i++) out[3 * j + i] = m[4 * j + i];
  }
  return out;
}

/** `m` over the last row `0, 0, 0, 1`. */
export function toMat4<From = Untagged, To = Untagged>(
  m: Affine3Like<From, To>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function toMat4(m: Numbers, out: Sixteen = blank16()): Sixteen {
  return setAffine(out, m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11]);
}
