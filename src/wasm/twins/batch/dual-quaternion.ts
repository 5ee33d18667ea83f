import * as mat4 from '../../../math/mat4/index.js';
import * as quat from '../../../math/quat/index.js';
import * as vec3 from '../../../math/vec3/index.js';
import * as vec4 from '../../../math/vec4/index.js';
import type { Mat3, Mat4, Vec3 } from '../../../types/index.js';
import type { Four } from '../../../types/tuples.js';
import { DUAL_JOINT_BYTES, DUAL_PART, STRETCH } from '../../layouts/batch.js';
import type { KernelMemory } from '../../memory.js';

const x: Vec3 = /* @__PURE__ */ vec3.create(0, 0, 0);
const y: Vec3 = /* @__PURE__ */ vec3.create(0, 0, 0);
const z: Vec3 = /* @__PURE__ */ vec3.create(0, 0, 0);
const axes: Mat3 = [0.5, 0, 0, 0, 0, 0, 0, 0, 0];
const real: Four = [0.5, 0, 0, 0];
const dual: Four = [0.5, 0, 0, 0];
const part: Four = [0.5, 0, 0, 0];
const pivot: Four = [0.5, 0, 0, 0];
const rigid: Mat4 = /* @__PURE__ */ mat4.identity();

/** The rotation that follows the first two columns, both reversed under a mirror; none if they span no plane. */
function rotationOf(numbers: Float32Array, matrix: number, out: Four): void {
  vec3.normalize(vec3.load(numbers, matrix, x), x);
  vec3.cross(x, vec3.normalize(vec3.load(numbers, matrix + 4, y), y), z);
  if (!(vec3.lengthSquared(z) > 1e-12)) return void quat.identity(out);
  if (vec3.dot(z, vec3.load(numbers, matrix + 8, y)) < 0) vec3.negate(x, x);
  vec3.store(x, axes, 0);
  vec3.store(vec3.normalize(z, z), axes, 6);
  vec3.store(vec3.cross(z, x, y), axes, 3);
  quat.fromMat3(axes, out);
}

/** Splits `jointCount` matrices of 16 floats into a dual quaternion and a stretch each, `DUAL_JOINT_BYTES` a joint. */
export function prepareDualQuaternions(
  memory: KernelMemory,
  matrices: number,
  jointCount: number,
  palette: number,
): void {
  const { float32 } = memory;
  for (let index = 0; index < jointCount; index++) {
    const matrix = (matrices >>> 2) + 16 * index;
    const joint = (palette + index * DUAL_JOINT_BYTES) >>> 2;
    rotationOf(float32, matrix, real);
    vec4.fromDirection(vec3.multiplyScalar(vec3.load(float32, matrix + 12, x), 0.5, x), dual);
    quat.store(real, float32, joint);
    quat.store(quat.multiply(dual, real, dual), float32, joint + DUAL_PART / 4);
    quat.conjugate(real, real);
    for (let at = 0; at < 12; at += 4) {
      quat.rotate(real, vec3.load(float32, matrix + at, x), x);
      vec4.store(vec4.fromDirection(x, part), float32, joint + STRETCH / 4 + at);
    }
  }
}

/** One vertex's matrix: its blended stretch, then its dual quaternions, each on the side of the strongest. */
export function blendDualQuaternions(
  { float32, uint16 }: KernelMemory,
  palette: number,
  joints: number,
  weights: number,
  influences: number,
  total: number,
  out: Mat4,
): void {
  let strongest = 0;
  for (let slot = 1; slot < influences; slot++) {
    if (Math.abs(float32[weights + slot]) > Math.abs(float32[weights + strongest])) strongest = slot;
  }
  vec4.load(float32, (palette + uint16[joints + strongest] * DUAL_JOINT_BYTES) >>> 2, pivot);
  real.fill(0);
  dual.fill(0);
  out.fill(0);
  out[15] = 1;
  for (let slot = 0; slot < influences; slot++) {
    const weight = float32[weights + slot] / total;
    if (weight === 0) continue;
    const joint = (palette + uint16[joints + slot] * DUAL_JOINT_BYTES) >>> 2;
    const signed = vec4.dot(vec4.load(float32, joint, part), pivot) < 0 ? -weight : weight;
    vec4.addScaled(real, part, signed, real);
    vec4.addScaled(dual, vec4.load(float32, joint + DUAL_PART / 4, part), signed, dual);
    for (let cell = 0; cell < 12; cell++) out[cell] += weight * float32[joint + STRETCH / 4 + cell];
  }
  const length = vec4.length(real);
  if (length === 0) return void mat4.identity(out);
  mat4.fromQuat(vec4.divideScalar(real, length, part) as Four, rigid);
  quat.multiply(dual, quat.conjugate(part, part) as Four, dual);
  for (let axis = 0; axis < 3; axis++) rigid[12 + axis] = (2 * dual[axis]) / length;
  mat4.multiply(rigid, out, out);
}
