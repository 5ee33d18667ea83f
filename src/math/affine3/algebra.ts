import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Affine3, Affine3Like } from '../../types/transforms.js';
import type { Twelve } from '../../types/tuples.js';
import { invert3x3, invertTranslation, refuseSingular } from '../support/inverse.js';
import type { Numbers } from '../support/numbers.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: Affine3Like<Via, To>,
  b: Affine3Like<From, NoInfer<Via>>,
  out?: NoInfer<Affine3<From, To>>,
): Affine3<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Twelve = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Twelve {
  // biome-ignore format: a column a line
  const xx = a[0], xy = a[1], xz = a[2],
        yx = a[3], yy = a[4], yz = a[5],
        zx = a[6], zy = a[7], zz = a[8],
        tx = a[9], ty = a[10], tz = a[11];
  for (let column = 0; column < 12; column += 3) {
    const x = b[column];
    const y = b[column + 1];
    const z = b[column + 2];
    out[column] = xx * x + yx * y + zx * z;
    out[column + 1] = xy * x + yy * y + zy * z;
    out[column + 2] = xz * x + yz * y + zz * z;
  }
  out[9] += tx;
  out[10] += ty;
  out[11] += tz;
  return out;
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'affine3'> = (...steps: Affine3Like[]) =>
  steps.reduce<Affine3>((total, step) => multiply(step, total, total), identity());

/**
 * The transform that undoes `m`, at any scale. Throws a `RangeError`, and leaves `out` alone, if `m` is singular or
 * would be but for rounding.
 */
export function invert<From = Untagged, To = Untagged>(
  m: Affine3Like<From, To>,
  out?: NoInfer<Affine3<To, From>>,
): Affine3<To, From>;
export function invert(m: Numbers, out: Twelve = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Twelve {
  return tryInvert(m, out) ?? refuseSingular('affine3.invert');
}

/** As `invert`, but gives `null` for a singular transform, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: Affine3Like<From, To>,
  out?: NoInfer<Affine3<To, From>>,
): Affine3<To, From> | null;
export function tryInvert(m: Numbers, out: Twelve = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]): Twelve | null {
  if (!invert3x3(m, out)) return null;
  invertTranslation(m, 3, out);
  return out;
}
