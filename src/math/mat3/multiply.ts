import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat3, Mat3Like } from '../../types/transforms.js';
import type { Nine } from '../../types/tuples.js';
import type { Numbers } from '../support/numbers.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: Mat3Like<Via, To>,
  b: Mat3Like<From, NoInfer<Via>>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  // biome-ignore format: a column a line
  const xx = a[0], xy = a[1], xz = a[2],
        yx = a[3], yy = a[4], yz = a[5],
        zx = a[6], zy = a[7], zz = a[8];
  let x = b[0];
  let y = b[1];
  let z = b[2];
  out[0] = xx * x + yx * y + zx * z;
  out[1] = xy * x + yy * y + zy * z;
  out[2] = xz * x + yz * y + zz * z;
  x = b[3];
  y = b[4];
  z = b[5];
  out[3] = xx * x + yx * y + zx * z;
  out[4] = xy * x + yy * y + zy * z;
  out[5] = xz * x + yz * y + zz * z;
  x = b[6];
  y = b[7];
  z = b[8];
  out[6] = xx * x + yx * y + zx * z;
  out[7] = xy * x + yy * y + zy * z;
  out[8] = xz * x + yz * y + zz * z;
  return out;
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'mat3'> = (...steps: Mat3Like[]) =>
  steps.reduce<Mat3>((total, step) => multiply(step, total, total), identity());
