import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen } from '../../types/tuples.js';
import type { Numbers } from '../support/numbers.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: Mat4Like<Via, To>,
  b: Mat4Like<From, NoInfer<Via>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function multiply(
  a: Numbers,
  b: Numbers,
  out: Sixteen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
): Sixteen {
  // biome-ignore format: a column a line
  const xx = a[0], xy = a[1], xz = a[2], xw = a[3],
        yx = a[4], yy = a[5], yz = a[6], yw = a[7],
        zx = a[8], zy = a[9], zz = a[10], zw = a[11],
        wx = a[12], wy = a[13], wz = a[14], ww = a[15];
  let x = b[0];
  let y = b[1];
  let z = b[2];
  let w = b[3];
  out[0] = xx * x + yx * y + zx * z + wx * w;
  out[1] = xy * x + yy * y + zy * z + wy * w;
  out[2] = xz * x + yz * y + zz * z + wz * w;
  out[3] = xw * x + yw * y + zw * z + ww * w;
  x = b[4];
  y = b[5];
  z = b[6];
  w = b[7];
  out[4] = xx * x + yx * y + zx * z + wx * w;
  out[5] = xy * x + yy * y + zy * z + wy * w;
  out[6] = xz * x + yz * y + zz * z + wz * w;
  out[7] = xw * x + yw * y + zw * z + ww * w;
  x = b[8];
  y = b[9];
  z = b[10];
  w = b[11];
  out[8] = xx * x + yx * y + zx * z + wx * w;
  out[9] = xy * x + yy * y + zy * z + wy * w;
  out[10] = xz * x + yz * y + zz * z + wz * w;
  out[11] = xw * x + yw * y + zw * z + ww * w;
  x = b[12];
  y = b[13];
  z = b[14];
  w = b[15];
  out[12] = xx * x + yx * y + zx * z + wx * w;
  out[13] = xy * x + yy * y + zy * z + wy * w;
  out[14] = xz * x + yz * y + zz * z + wz * w;
  out[15] = xw * x + yw * y + zw * z + ww * w;
  return out;
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'mat4'> = (...steps: Mat4Like[]) =>
  steps.reduce<Mat4>((total, step) => multiply(step, total, total), identity());
