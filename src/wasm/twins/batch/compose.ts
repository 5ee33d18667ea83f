import * as mat4 from '../../../math/mat4/index.js';
import * as quat from '../../../math/quat/index.js';
import type { Mat4, Quat } from '../../../types/index.js';
import type { KernelMemory } from '../../memory.js';

const m: Mat4 = /* @__PURE__ */ mat4.identity();
const rotation: Quat = /* @__PURE__ */ quat.identity();

/** Writes `count` matrices `T·R·S`, from three, four and three floats each. A part whose pointer is 0 does nothing. */
export function composeMatrices(
  { float32 }: KernelMemory,
  translations: number,
  rotations: number,
  scales: number,
  out: number,
  count: number,
): void {
  for (let index = 0; index < count; index++) {
    mat4.fromQuat(rotations ? quat.load(float32, (rotations >>> 2) + 4 * index, rotation) : quat.identity(rotation), m);
    for (let axis = 0; axis < 3; axis++) {
      const scale = scales ? float32[(scales >>> 2) + 3 * index + axis] : 1;
      for (let row = 0; row < 3; row++) m[4 * axis + row] *= scale;
      if (translations) m[12 + axis] = float32[(translations >>> 2) + 3 * index + axis];
    }
    mat4.store(m, float32, (out >>> 2) + 16 * index);
  }
}
