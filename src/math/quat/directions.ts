import type { AimOptions, SwingTwist } from '../../types/rotations.js';
import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four, Nine, Three } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { axesToQuat, findAxes } from '../support/axes.js';
import { blank4 } from '../support/blank.js';
import { type Numbers, ROUNDING } from '../support/numbers.js';
import { addScaled } from '../vec3/arithmetic.js';
import { cross, perpendicular } from '../vec3/directions.js';
import { dot, length, normalize as normalize3 } from '../vec3/measure.js';
import { conjugate, multiply, normalize } from './algebra.js';
import { copy, identity } from './values.js';

const from: Three = [0, 0, 0];
const to: Three = [0, 0, 0];
const across: Three = [0, 0, 0];
const twist: Four = [0, 0, 0, 0];
const undo: Four = [0, 0, 0, 0];
const frame: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0];
const Y: Numbers = [0, 1, 0];
const Z: Numbers = [0, 0, 1];

/**
 * The shortest turn that carries the direction of `a` to that of `b`. They may have any length. Opposite vectors turn
 * half way round some perpendicular, and a zero vector gives no turn.
 */
export function fromTo<From = Untagged, To = Untagged>(
  a: Vec3Like<From>,
  b: Vec3Like<To>,
  out?: NoInfer<Quat<From, To>>,
): Quat<NoInfer<From>, NoInfer<To>>;
export function fromTo(a: Numbers, b: Numbers, out: Four = blank4()): Four {
  const cosine = dot(normalize3(a, from), normalize3(b, to));
  // a × (b ∓ a) is a × b, but stays perpendicular to both when they are nearly parallel or opposite.
  addScaled(to, from, cosine < 0 ? 1 : -1, to);
  cross(from, to, across);
  const isOpposite = cosine < 0 && length(across) < 1e-15;
  if (isOpposite) perpendicular(from, across);
  out[0] = across[0];
  out[1] = across[1];
  out[2] = across[2];
  // Near a half turn, 1 + cosine has no digits left, but |a + b|² / 2 has.
  out[3] = isOpposite ? 0 : cosine < 0 ? dot(to, to) / 2 : 1 + cosine;
  return normalize(out, out);
}

/**
 * The rotation that points a model's `front` along `direction`, with its top as near to `up` as that allows. Along `up`
 * it picks a roll, and a zero direction gives no turn. The model's top is its +Y; it is +Z for a model that is built
 * that way up: one whose front lies along Y, or lies across an `up` of +Z.
 */
export function aim<From = Untagged, To = Untagged>(
  direction: Vec3Like<To>,
  options?: AimOptions<From, NoInfer<To>>,
  out?: NoInfer<Quat<From, To>>,
): Quat<NoInfer<From>, NoInfer<To>>;
export function aim(
  direction: Numbers,
  { up = Y, front = Z }: { up?: Numbers; front?: Numbers } = {},
  out: Four = blank4(),
): Four {
  if (length(direction) === 0 || length(front) === 0) return identity(out);
  const isZUp = front[2] === 0 && (front[0] === 0 || (up[0] === 0 && up[1] === 0 && up[2] > 0));
  conjugate(frameOf(front, isZUp ? Z : Y, undo), undo);
  return multiply(frameOf(direction, up, twist), undo, out);
}

/** The rotation that carries +X to `forward`, and +Y as near to `top` as it can. */
function frameOf(forward: Numbers, top: Numbers, out: Four): Four {
  for (let i = 0; i < 3; i++) {
    frame[i] = forward[i];
    frame[3 + i] = top[i];
  }
  findAxes(frame, 3);
  return axesToQuat(out);
}

/**
 * Splits `q` into `swing·twist`: a turn about `axis`, then the shortest turn that carries that axis where `q` does.
 * The axis may have any length. If it is zero, or `q` reverses it, there is no twist.
 */
export function swingTwist<From = Untagged, To = Untagged>(
  q: QuatLike<From, To>,
  axis: Vec3Like<NoInfer<From>>,
  out?: NoInfer<SwingTwist<From, To>>,
): SwingTwist<From, To>;
export function swingTwist(
  q: Numbers,
  axis: Numbers,
  out: SwingTwist = { swing: identity(), twist: identity() },
): SwingTwist {
  const along = dot(q, normalize3(axis, from));
  for (let i = 0; i < 3; i++) twist[i] = from[i] * along;
  twist[3] = q[3];
  // When q reverses the axis every twist would do, and rounding alone would choose.
  if (Math.abs(along) + Math.abs(q[3]) < ROUNDING) identity(twist);
  normalize(twist, twist);
  multiply(q, conjugate(twist, undo), out.swing);
  copy(twist, out.twist);
  return out;
}
