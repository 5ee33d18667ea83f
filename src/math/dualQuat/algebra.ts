import { rangeError } from '../../errors/index.js';
import type { Chain } from '../../types/chain.js';
import type { Untagged } from '../../types/tags.js';
import type { DualQuat, DualQuatLike } from '../../types/transforms.js';
import type { Eight, Four } from '../../types/tuples.js';
import {
  invert as invertQuat,
  length,
  multiply as multiplyQuats,
  normalize as normalizeQuat,
} from '../quat/algebra.js';
import type { Numbers } from '../support/numbers.js';
import { add, addScaled, divideScalar, negate } from '../vec4/arithmetic.js';
import { dot } from '../vec4/measure.js';
import { dualOf, join } from './parts.js';
import { identity } from './values.js';

const real: Four = [0, 0, 0, 0];
const dual: Four = [0, 0, 0, 0];
const other: Four = [0, 0, 0, 0];

/** The product `a·b`, in which `b` acts first. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: DualQuatLike<Via, To>,
  b: DualQuatLike<From, NoInfer<Via>>,
  out?: NoInfer<DualQuat<From, To>>,
): DualQuat<From, To>;
export function multiply(a: Numbers, b: Numbers, out: Eight = [0, 0, 0, 0, 0, 0, 0, 0]): Eight {
  multiplyQuats(a, dualOf(b, dual), dual);
  multiplyQuats(dualOf(a, other), b, other);
  return join(multiplyQuats(a, b, real), add(dual, other, dual), out);
}

/** The steps as they happen: `chain(a, b, c)` is `c·b·a`. No steps give the identity. */
export const chain: Chain<'dualQuat'> = (...steps: DualQuatLike[]) =>
  steps.reduce<DualQuat>((total, step) => multiply(step, total, total), identity());

/** The true inverse at any length: the motion that undoes `q`. Throws a `RangeError` if its real part is zero. */
export function invert<From = Untagged, To = Untagged>(
  q: DualQuatLike<From, To>,
  out?: NoInfer<DualQuat<To, From>>,
): DualQuat<To, From>;
export function invert(q: Numbers, out: Eight = [0, 0, 0, 0, 0, 0, 0, 0]): Eight {
  if (length(q) === 0)
    throw rangeError('singular', 'dualQuat.invert', 'q has a real part of zero, so it has no inverse.', {
      argument: 'q',
    });
  invertQuat(q, real);
  multiplyQuats(multiplyQuats(real, dualOf(q, dual), dual), real, dual);
  return join(real, negate(dual, dual), out);
}

/**
 * The rigid motion that `q` stands for, with a real part of unit length and a dual part perpendicular to it. This
 * undoes the drift of many products. A real part of zero gives the identity.
 */
export function normalize<From = Untagged, To = Untagged>(
  q: DualQuatLike<From, To>,
  out?: NoInfer<DualQuat<From, To>>,
): DualQuat<From, To>;
export function normalize(q: Numbers, out: Eight = [0, 0, 0, 0, 0, 0, 0, 0]): Eight {
  const size = length(q);
  if (size === 0) return identity(out);
  normalizeQuat(q, real);
  divideScalar(dualOf(q, dual), size, dual);
  return join(real, addScaled(dual, real, -dot(real, dual), dual), out);
}
