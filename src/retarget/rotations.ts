import { mat3, quat, vec3 } from '../math/index.js';
import type { Mat4, Quat, Vec3 } from '../types/index.js';

/** The axes of the upright space, in which every body stands as glTF's do. Its left is +X. */
export const LEFT: Vec3 = [1, 0, 0];
export const RIGHT: Vec3 = [-1, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const DOWN: Vec3 = [0, -1, 0];
export const FRONT: Vec3 = [0, 0, 1];

const linear = /* @__PURE__ */ mat3.identity();
const swing = /* @__PURE__ */ quat.identity();
const pointed: Vec3 = [0, 0, 0];

/** The rotation in a matrix. A mirror is taken as a scale of −1 on all three axes, which commutes with every turn. */
export function orientationOf(m: Mat4, out: Quat = quat.identity()): Quat {
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
  const sign = determinant < 0 ? -1 : 1;
  const square =
    (m[0] * m[0] +
      m[1] * m[1] +
      m[2] * m[2] +
      m[4] * m[4] +
      m[5] * m[5] +
      m[6] * m[6] +
      m[8] * m[8] +
      m[9] * m[9] +
      m[10] * m[10]) /
    3;
  const scale = sign * Math.sqrt(square);
  // Only axes that are square and of one length fill so much volume. Others need Gram–Schmidt, at five times the cost.
  if (!(determinant / (scale * square) > 1 - 1e-10)) {
    for (let at = 0; at < 9; at++) linear[at] = sign * m[at + Math.floor(at / 3)];
    return quat.fromMat3(linear, out);
  }
  // Each case is the quaternion times one of its parts, which is not small.
  if (sign * m[10] < 0) {
    if (sign * m[0] > sign * m[5])
      return setUnit(out, scale + m[0] - m[5] - m[10], m[1] + m[4], m[8] + m[2], m[6] - m[9]);
    return setUnit(out, m[1] + m[4], scale - m[0] + m[5] - m[10], m[6] + m[9], m[8] - m[2]);
  }
  if (sign * m[0] < -sign * m[5])
    return setUnit(out, m[8] + m[2], m[6] + m[9], scale - m[0] - m[5] + m[10], m[1] - m[4]);
  return setUnit(out, m[6] - m[9], m[8] - m[2], m[1] - m[4], scale + m[0] + m[5] + m[10]);
}

/** Sets a quaternion to the unit one along four numbers, which are neither tiny nor huge. */
export function setUnit(out: Quat, x: number, y: number, z: number, w: number): Quat {
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  out[3] = w * scale;
  return out;
}

/** The rotation that takes `axis` to `direction`, and the front as near to `front` as that allows. */
export function frameAlong(axis: Vec3, direction: Vec3, front: Vec3): Quat {
  const frameOf = (first: Vec3, second: Vec3): Quat =>
    quat.fromMat3([...first, ...second, ...vec3.cross(first, second)]);
  return quat.multiply(frameOf(direction, front), quat.conjugate(frameOf(axis, FRONT)));
}

/** Swings `turn`, in place and the shortest way, until it takes `axis` to `direction`. */
export function swingTo(turn: Quat, axis: Vec3, direction: Vec3): Quat {
  return quat.multiply(swingBetween(quat.rotate(turn, axis, pointed), direction, swing), turn, turn);
}

/** As `quat.fromTo`, which spends most of its time on the wide angles that are rare here. */
export function swingBetween(a: Vec3, b: Vec3, out: Quat): Quat {
  const dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  if (!(dot > 1e-60 && dot < 1e60)) return quat.fromTo(a, b, out);
  const lengths = Math.sqrt((a[0] * a[0] + a[1] * a[1] + a[2] * a[2]) * (b[0] * b[0] + b[1] * b[1] + b[2] * b[2]));
  return setUnit(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], lengths + dot);
}

/** Stores a key with the sign of the key before, so that a player which does not mind signs goes the short way too. */
export function storeRotation(turn: Quat, values: Float32Array, key: number): void {
  const at = key * 4;
  const agreement =
    key === 0
      ? turn[3]
      : turn[0] * values[at - 4] + turn[1] * values[at - 3] + turn[2] * values[at - 2] + turn[3] * values[at - 1];
  const sign = agreement < 0 ? -1 : 1;
  values[at] = sign * turn[0];
  values[at + 1] = sign * turn[1];
  values[at + 2] = sign * turn[2];
  values[at + 3] = sign * turn[3];
}
