// The twin of kernels/animation/rays.ts, which has the laws.

import * as layout from '../../layouts/animation.js';
import { RAY_DIRECTION, RAY_FAR, RAY_LENGTH, RAY_NEAR, RAY_ORIGIN } from '../../layouts/ray.js';
import type { KernelMemory } from '../../memory.js';
import { intersectTriangle, prepareRay } from '../mesh/triangle.js';
import { measureReach, spanCluster } from './boxes.js';
import { combine } from './matrices.js';

/** Writes the posed vertex at the element `out` of the doubles. */
function poseVertex({ float32, float64, uint16, uint32 }: KernelMemory, part: number, vertex: number, out: number) {
  const shape = uint32[(part + layout.PART_SHAPE) >>> 2];
  const position = (uint32[(shape + layout.SHAPE_POSITIONS) >>> 2] >>> 2) + vertex * 3;
  let x = float32[position];
  let y = float32[position + 1];
  let z = float32[position + 2];
  for (let index = 0; index < uint32[(shape + layout.SHAPE_TARGET_COUNT) >>> 2]; index++) {
    const weight = float64[(uint32[(part + layout.PART_MORPH_WEIGHTS) >>> 2] >>> 3) + index];
    const target = uint32[(shape + layout.SHAPE_TARGETS) >>> 2] + index * layout.TARGET_BYTES;
    const offsets = uint32[(target + layout.TARGET_OFFSETS) >>> 2] >>> 2;
    if (weight === 0 || offsets === 0) continue;
    x += weight * float32[offsets + vertex * 3];
    y += weight * float32[offsets + vertex * 3 + 1];
    z += weight * float32[offsets + vertex * 3 + 2];
  }

  const matrices = uint32[(part + layout.PART_MATRICES) >>> 2] >>> 3;
  const influences = uint32[(shape + layout.SHAPE_INFLUENCES) >>> 2];
  const joints = (uint32[(shape + layout.SHAPE_JOINTS) >>> 2] >>> 1) + vertex * influences;
  const weights = (uint32[(shape + layout.SHAPE_WEIGHTS) >>> 2] >>> 2) + vertex * influences;
  for (let row = 0; row < 3; row++) {
    let value = 0;
    let sum = 0;
    for (let influence = 0; influence < Math.max(influences, 1); influence++) {
      const weight = influences === 0 ? 1 : float32[weights + influence];
      if (weight === 0) continue;
      const m = matrices + (influences === 0 ? 0 : uint16[joints + influence] * 16) + row;
      value += weight * (combine(float64, m, x, y, z) + float64[m + 12]);
      sum += weight;
    }
    float64[out + row] = value / sum;
  }
}

/** The distance at which the record's ray enters the scratch's box, or infinity. */
function enterBox(float64: Float64Array, ray: number, scratch: number): number {
  let enter = -Infinity;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const origin = float64[((ray + RAY_ORIGIN) >>> 3) + axis];
    const direction = float64[((ray + RAY_DIRECTION) >>> 3) + axis];
    const low = (float64[((scratch + layout.SCRATCH_MIN) >>> 3) + axis] - origin) / direction;
    const high = (float64[((scratch + layout.SCRATCH_MAX) >>> 3) + axis] - origin) / direction;
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  const length = float64[(ray + RAY_LENGTH) >>> 3];
  enter *= length * (1 - 1e-12);
  leave *= length * (1 + 1e-12);
  return enter <= leave && leave >= float64[(ray + RAY_NEAR) >>> 3] ? enter : Infinity;
}

export function raycastClusters(
  memory: KernelMemory,
  part: number,
  root: number,
  mirrors: number,
  ray: number,
  scratch: number,
): number {
  const { float64, uint32 } = memory;
  const indices = uint32[(uint32[(part + layout.PART_SHAPE) >>> 2] + layout.SHAPE_INDICES) >>> 2] >>> 2;
  const corners = (scratch + layout.SCRATCH_CORNERS) >>> 3;
  const [second, third] = mirrors ? [corners + 8, corners + 4] : [corners + 4, corners + 8];
  measureReach(memory, part, scratch);
  prepareRay(memory, ray);

  let hit = 0;
  const pending = [root];
  for (let cluster = pending.pop(); cluster !== undefined; cluster = pending.pop()) {
    spanCluster(memory, cluster, uint32[(part + layout.PART_MATRICES) >>> 2], scratch);
    const distance = enterBox(float64, ray, scratch);
    if (distance === Infinity || distance > float64[(ray + RAY_FAR) >>> 3]) continue;

    const count = uint32[(cluster + layout.CLUSTER_TRIANGLE_COUNT) >>> 2];
    if (count === 0) {
      pending.push(cluster - uint32[(cluster + layout.CLUSTER_SECOND) >>> 2]);
      pending.push(cluster - uint32[(cluster + layout.CLUSTER_FIRST) >>> 2]);
    }
    const boxBytes = uint32[(cluster + layout.CLUSTER_BOX_COUNT) >>> 2] * layout.BOX_BYTES;
    for (let index = 0; index < count; index++) {
      const triangle = uint32[((cluster + layout.CLUSTER_BYTES + boxBytes) >>> 2) + index];
      for (let corner = 0; corner < 3; corner++) {
        poseVertex(memory, part, uint32[indices + triangle * 3 + corner], corners + corner * 4);
      }
      if (intersectTriangle(memory, ray, float64, corners, second, third, triangle)) hit = 1;
    }
  }
  return hit;
}

export function raycastTriangles(
  memory: KernelMemory,
  positions: number,
  indices: number,
  count: number,
  mirrors: number,
  ray: number,
): number {
  const { float32, uint32 } = memory;
  prepareRay(memory, ray);
  let hit = 0;
  for (let triangle = 0, at = indices >>> 2; triangle < count; triangle++, at += 3) {
    const a = (positions >>> 2) + uint32[at] * 3;
    const b = (positions >>> 2) + uint32[at + (mirrors ? 2 : 1)] * 3;
    const c = (positions >>> 2) + uint32[at + (mirrors ? 1 : 2)] * 3;
    if (intersectTriangle(memory, ray, float32, a, b, c, triangle)) hit = 1;
  }
  return hit;
}
