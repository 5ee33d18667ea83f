import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat2, Mat2Like } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import type { Numbers } from '../support/numbers.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: Mat2Like<Via, To>,
  b: Mat2Like<From, NoInfer<Via>>,
  out?: NoInfer<Mat2<From, To>>,
): Mat2<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Four = [0, 0, 0, 0]): Four {
  // biome-ignore format: a column a line
  const xx = a[0], xy = a[1],
        yx = a[2], yy = a[3];
  let x = b[0];
  let y = b[1];
  out[0] = xx * x + yx * y;
  out[1] = xy * x + yy * y;
  x = b[2];
  y = b[3];
  out[2] = xx * x + yx * y;
  out[3] = xy * x + yy * y;
  return out;
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'mat2'> = (...steps: Mat2Like[]) =>
  steps.reduce<Mat2>((total, step) => multiply(step, total, total), identity());
