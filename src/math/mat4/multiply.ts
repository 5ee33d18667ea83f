import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen } from '../../types/tuples.js';
import { blank16 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: Mat4Like<Via, To>,
  b: Mat4Like<From, NoInfer<Via>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Sixteen = blank16()): Sixteen {
  // biome-ignore format: a column a line
  const xx = a[0], xy = a[1], xz = a[2], xw = a[3],
        yx = a[4], yy = a[5], yz = a[6], yw = a[7],
        zx = a[8], zy = a[9], zz = a[10], zw = a[11],
        wx = a[12], wy = a[13], wz = a[14], ww = a[15];
  // These come first in each product: V8 then multiplies by the cells of a straight from memory.
  let x = b[0];
  let y = b[1];
  let z = b[2];
  let w = b[3];
  out[0] = x * xx + y * yx + z * zx + w * wx;
  out[1] = x * xy + y * yy + z * zy + w * wy;
  out[2] = x * xz + y * yz + z * zz + w * wz;
  out[3] = x * xw + y * yw + z * zw + w * ww;
  x = b[4];
  y = b[5];
  z = b[6];
  w = b[7];
  out[4] = x * xx + y * yx + z * zx + w * wx;
  out[5] = x * xy + y * yy + z * zy + w * wy;
  out[6] = x * xz + y * yz + z * zz + w * wz;
  out[7] = x * xw + y * yw + z * zw + w * ww;
  x = b[8];
  y = b[9];
  z = b[10];
  w = b[11];
  out[8] = x * xx + y * yx + z * zx + w * wx;
  out[9] = x * xy + y * yy + z * zy + w * wy;
  out[10] = x * xz + y * yz + z * zz + w * wz;
  out[11] = x * xw + y * yw + z * zw + w * ww;
  x = b[12];
  y = b[13];
  z = b[14];
  w = b[15];
  out[12] = x * xx + y * yx + z * zx + w * wx;
  out[13] = x * xy + y * yy + z * zy + w * wy;
  out[14] = x * xz + y * yz + z * zz + w * wz;
  out[15] = x * xw + y * yw + z * zw + w * ww;
  return out;
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'mat4'> = (...steps: Mat4Like[]) =>
  steps.reduce<Mat4>((total, step) => multiply(step, total, total), identity());
