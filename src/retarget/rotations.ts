import { mat3, mat4, quat, vec3 } from '../math/index.js';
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
export function orientationOf(matrix: Mat4, out?: Quat): Quat {
  const sign = mat4.mirrors(matrix) ? -1 : 1;
  for (let column = 0; column < 3; column++) {
    for (let row = 0; row < 3; row++) linear[column * 3 + row] = sign * matrix[column * 4 + row];
  }
  return quat.fromMat3(linear, out);
}

/** The rotation that takes `axis` to `direction`, and the front as near to `front` as that allows. */
export function frameAlong(axis: Vec3, direction: Vec3, front: Vec3): Quat {
  const frameOf = (first: Vec3, second: Vec3): Quat =>
    quat.fromMat3([...first, ...second, ...vec3.cross(first, second)]);
  return quat.multiply(frameOf(direction, front), quat.conjugate(frameOf(axis, FRONT)));
}

/** Swings `turn`, in place and the shortest way, until it takes `axis` to `direction`. */
export function swingTo(turn: Quat, axis: Vec3, direction: Vec3): Quat {
  return quat.multiply(quat.fromTo(quat.rotate(turn, axis, pointed), direction, swing), turn, turn);
}

/** Stores a key with the sign of the key before, so that a player which does not mind signs goes the short way too. */
export function storeRotation(turn: Quat, values: Float32Array, key: number): void {
  const at = key * 4;
  const agreement =
    key === 0
      ? turn[3]
      : turn[0] * values[at - 4] + turn[1] * values[at - 3] + turn[2] * values[at - 2] + turn[3] * values[at - 1];
  for (let index = 0; index < 4; index++) values[at + index] = agreement < 0 ? -turn[index] : turn[index];
}
