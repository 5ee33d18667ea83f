import * as mat4 from '../../../math/mat4/index.js';
import * as vec3 from '../../../math/vec3/index.js';
import type { Mat4, Vec3 } from '../../../types/index.js';
import type { KernelMemory } from '../../memory.js';
import { blendDualQuaternions } from './dual-quaternion.js';
import { turnTangent } from './transform.js';

const blend: Mat4 = /* @__PURE__ */ mat4.identity();
const v: Vec3 = /* @__PURE__ */ vec3.create(0, 0, 0);

/** Writes one vertex's matrix to `out`. `joints` and `weights` are the elements at which its own begin. */
type Blender = (
  memory: KernelMemory,
  palette: number,
  joints: number,
  weights: number,
  influences: number,
  total: number,
  out: Mat4,
) => void;

/** The place of the first of `length` 16-bit joints that is not below `jointCount`, or −1. */
export function findJointPast({ uint16 }: KernelMemory, joints: number, length: number, jointCount: number): number {
  for (let index = 0; index < length; index++) if (uint16[(joints >>> 1) + index] >= jointCount) return index;
  return -1;
}

const blendMatrices: Blender = ({ float32, uint16 }, matrices, joints, weights, influences, total, out) => {
  out.fill(0);
  for (let slot = 0; slot < influences; slot++) {
    const weight = float32[weights + slot] / total;
    const matrix = (matrices >>> 2) + 16 * uint16[joints + slot];
    if (weight !== 0) for (let cell = 0; cell < 16; cell++) out[cell] += weight * float32[matrix + cell];
  }
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
};

function skinWith(blender: Blender) {
  return (
    memory: KernelMemory,
    palette: number,
    joints: number,
    weights: number,
    influences: number,
    positions: number,
    normals: number,
    tangents: number,
    outPositions: number,
    outNormals: number,
    outTangents: number,
    count: number,
  ): void => {
    const { float32 } = memory;
    for (let vertex = 0; vertex < count; vertex++) {
      const first = (weights >>> 2) + vertex * influences;
      let total = 0;
      for (let slot = 0; slot < influences; slot++) total += float32[first + slot];
      if (total === 0) mat4.identity(blend);
      else blender(memory, palette, (joints >>> 1) + vertex * influences, first, influences, total, blend);

      if (positions) {
        mat4.transformPoint(blend, vec3.load(float32, (positions >>> 2) + 3 * vertex, v), v);
        vec3.store(v, float32, (outPositions >>> 2) + 3 * vertex);
      }
      if (normals) {
        mat4.transformNormal(blend, vec3.load(float32, (normals >>> 2) + 3 * vertex, v), v);
        vec3.store(v, float32, (outNormals >>> 2) + 3 * vertex);
      }
      if (tangents) turnTangent(blend, float32, (tangents >>> 2) + 4 * vertex, (outTangents >>> 2) + 4 * vertex);
    }
  };
}

/**
 * Skins `count` vertices by a `palette` of 16 floats a joint, whose last rows are ignored. Each vertex has
 * `influences`, 4 or 8, of 16-bit `joints`, which are not checked, and of float `weights`, which are divided by their
 * sum; if that is zero it stays where it is. `normals` and `tangents` (four floats) may be 0, for none. Each result
 * may lie over its own input.
 */
export const skinLinear = /* @__PURE__ */ skinWith(blendMatrices);

/** As `skinLinear`, by the `palette` that `prepareDualQuaternions` wrote. `positions` may be 0 too. */
export const skinDualQuaternion = /* @__PURE__ */ skinWith(blendDualQuaternions);
