// The rotations that the solvers share. None calls a function whose result an engine may choose.
import { quat, vec3 } from '../../math/index.js';
import { Angle } from '../../math/support/exact-angles.js';
import type { Mat4, Quat, Vec3 } from '../../types/index.js';

const axis: Vec3 = [0.5, 0.5, 0.5];
const reversed: Vec3 = [0.5, 0.5, 0.5];
const half = /* @__PURE__ */ new Angle();
const halfTurn: Quat = [0.5, 0.5, 0.5, 0.5];

/** The part of `v` that is perpendicular to the unit vector `along`. */
export function across(v: Vec3, along: Vec3, out: Vec3): Vec3 {
  const share = v[0] * along[0] + v[1] * along[1] + v[2] * along[2];
  out[0] = v[0] - along[0] * share;
  out[1] = v[1] - along[1] * share;
  out[2] = v[2] - along[2] * share;
  return out;
}

/** `across` at unit length. Where `v` lies within a millionth of a radian of `along`, it gives false and no `out`. */
export function sideOf(v: Vec3, along: Vec3, out: Vec3): boolean {
  across(v, along, axis);
  if (!(vec3.lengthSquared(axis) > 1e-12 * vec3.lengthSquared(v))) return false;
  vec3.normalize(across(axis, along, axis), out);
  return true;
}

/** The shortest turn between unit vectors. Of the many between opposite ones, it takes that about `hinge`. */
export function turnBetween(from: Vec3, to: Vec3, hinge: Vec3, out: Quat): Quat {
  if (vec3.dot(from, to) > 1e-9 - 1 || !sideOf(hinge, from, reversed)) return quat.fromTo(from, to, out);
  for (let index = 0; index < 3; index++) halfTurn[index] = reversed[index];
  halfTurn[3] = 0;
  return quat.multiply(quat.fromTo(vec3.negate(from, reversed), to, out), halfTurn, out);
}

/** Makes `turn` go a share of its angle, the short way. The share is a field, so that passing it allocates nothing. */
export function takeShare(turn: Quat, { share }: { readonly share: number }): Quat {
  const size = Math.sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]);
  if (size === 0 || share === 1) return turn;
  half.sine = size;
  half.cosine = Math.abs(turn[3]);
  half.fromDirection().radians *= share;
  half.fromRadians();
  const factor = (turn[3] < 0 ? -half.sine : half.sine) / size;
  for (let index = 0; index < 3; index++) turn[index] *= factor;
  turn[3] = half.cosine;
  return turn;
}

/** As `takeShare`, for a plain number. */
export function shortenTurn(turn: Quat, share: number): Quat {
  return takeShare(turn, { share });
}

/** A turn as it looks from inside `frame`, which may scale evenly and mirror. A mirror reverses its sense. */
export function turnWithin(frame: Mat4, turn: Quat, out: Quat): Quat {
  const x = turn[0] * frame[0] + turn[1] * frame[1] + turn[2] * frame[2];
  const y = turn[0] * frame[4] + turn[1] * frame[5] + turn[2] * frame[6];
  const z = turn[0] * frame[8] + turn[1] * frame[9] + turn[2] * frame[10];
  const square = x * x + y * y + z * z;
  if (square === 0) return quat.identity(out);
  const size = Math.sqrt((turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]) / square);
  const volume =
    (frame[1] * frame[6] - frame[2] * frame[5]) * frame[8] +
    (frame[2] * frame[4] - frame[0] * frame[6]) * frame[9] +
    (frame[0] * frame[5] - frame[1] * frame[4]) * frame[10];
  const factor = volume < 0 ? -size : size;
  out[0] = x * factor;
  out[1] = y * factor;
  out[2] = z * factor;
  out[3] = turn[3];
  return out;
}
