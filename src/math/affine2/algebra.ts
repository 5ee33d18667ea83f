import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { Affine2, Affine2Like } from '../../types/transforms.js';
import type { Six } from '../../types/tuples.js';
import { invert2x2, refuseSingular } from '../support/inverse.js';
import type { Numbers } from '../support/numbers.js';
import { set } from './set.js';
import { identity } from './values.js';

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: Affine2Like<Via, To>,
  b: Affine2Like<From, NoInfer<Via>>,
  out?: NoInfer<Affine2<From, To>>,
): Affine2<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Six = [0, 0, 0, 0, 0, 0]): Six {
  // biome-ignore format: a column a line
  return set(
    out,
    a[0] * b[0] + a[2] * b[1], a[1] * b[0] + a[3] * b[1],
    a[0] * b[2] + a[2] * b[3], a[1] * b[2] + a[3] * b[3],
    a[0] * b[4] + a[2] * b[5] + a[4], a[1] * b[4] + a[3] * b[5] + a[5],
  );
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'affine2'> = (...steps: Affine2Like[]) =>
  steps.reduce<Affine2>((total, step) => multiply(step, total, total), identity());

/**
 * The transform that undoes `m`, at any scale. Throws a `RangeError`, and leaves `out` alone, if `m` is singular or
 * would be but for rounding.
 */
export function invert<From = Untagged, To = Untagged>(
  m: Affine2Like<From, To>,
  out?: NoInfer<Affine2<To, From>>,
): Affine2<To, From>;
export function invert(m: Numbers, out: Six = [0, 0, 0, 0, 0, 0]): Six {
  return tryInvert(m, out) ?? refuseSingular('affine2.invert');
}

/** As `invert`, but gives `null` for a singular transform, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: Affine2Like<From, To>,
  out?: NoInfer<Affine2<To, From>>,
): Affine2<To, From> | null;
export function tryInvert(m: Numbers, out: Six = [0, 0, 0, 0, 0, 0]): Six | null {
  const x = m[4];
  const y = m[5];
  if (!invert2x2(m, out)) return null;
  out[4] = 0 - (out[0] * x + out[2] * y);
  out[5] = 0 - (out[1] * x + out[3] * y);
  return out;
}
