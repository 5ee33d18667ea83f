// The twin of kernels/animation/skin.ts, which has the laws.
import * as mat4 from '../../../math/mat4/index.js';
import * as vec3 from '../../../math/vec3/index.js';
import * as layout from '../../layouts/animation.js';
import type { KernelMemory } from '../../memory.js';
import { turnTangent } from '../batch/transform.js';

const blended = /* @__PURE__ */ mat4.identity();
const vector = /* @__PURE__ */ vec3.create(0, 0, 0);

/** The weighted sum of the matrices of a run's joints, for one of its vertices. */
function blendMatrices({ float32, uint32 }: KernelMemory, palette: number, run: number, vertex: number): void {
  const jointCount = uint32[(run + layout.RUN_JOINT_COUNT) >>> 2];
  const weights = ((run + layout.RUN_WEIGHTS) >>> 2) + (vertex & ~3) * jointCount + (vertex & 3);
  blended.fill(0);
  for (let joint = 0; joint < jointCount; joint++) {
    const matrix = (palette + uint32[((run + layout.RUN_JOINTS) >>> 2) + joint]) >>> 2;
    const weight = jointCount === 1 ? 1 : float32[weights + joint * 4];
    for (let cell = 0; cell < 15; cell++) blended[cell] += float32[matrix + cell] * weight;
  }
  blended[15] = 1;
}

function skin(
  attribute: number,
  memory: KernelMemory,
  palette: number,
  plan: number,
  vectors: number,
  distinct: number,
  out: number,
  count: number,
): void {
  const { float32, uint32 } = memory;
  const size = attribute === layout.TANGENTS ? 4 : 3;
  let run = plan + layout.PLAN_RUNS;
  for (let left = uint32[plan >>> 2], rank = 0; left > 0; left--) {
    const vertices = uint32[(run + layout.RUN_BLOCK_COUNT) >>> 2] * 4;
    const jointCount = uint32[(run + layout.RUN_JOINT_COUNT) >>> 2];
    for (let vertex = 0; vertex < vertices; vertex++, rank++) {
      const from = (vectors >>> 2) + (rank & ~3) * size + (rank & 3);
      const at = (distinct >>> 2) + rank * 4;
      for (let index = 0; index < size; index++) float32[at + index] = float32[from + index * 4];
      blendMatrices(memory, palette, run, vertex);
      vec3.load(float32, at, vector);
      if (attribute === layout.TANGENTS) turnTangent(blended, float32, at, at);
      else if (attribute === layout.NORMALS) vec3.store(mat4.transformNormal(blended, vector, vector), float32, at);
      else vec3.store(mat4.transformPoint(blended, vector, vector), float32, at);
    }
    run += layout.RUN_WEIGHTS + (jointCount === 1 ? 0 : vertices * jointCount * 4);
  }
  for (let vertex = 0; vertex < count; vertex++) {
    const from = (distinct + uint32[(run >>> 2) + vertex]) >>> 2;
    for (let index = 0; index < size; index++) float32[(out >>> 2) + vertex * size + index] = float32[from + index];
  }
}

export const skinPositions = /* @__PURE__ */ skin.bind(null, layout.POSITIONS);
export const skinNormals = /* @__PURE__ */ skin.bind(null, layout.NORMALS);
export const skinTangents = /* @__PURE__ */ skin.bind(null, layout.TANGENTS);
