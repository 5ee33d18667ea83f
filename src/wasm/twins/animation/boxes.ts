// The twin of kernels/animation/boxes.ts, which has the laws.

import * as layout from '../../layouts/clusters.js';
import type { KernelMemory } from '../../memory.js';

export function measureReach({ float32, float64, uint32 }: KernelMemory, mesh: number, scratch: number): void {
  const source = uint32[(mesh + layout.DRAWN_SOURCE) >>> 2];
  const targets = uint32[(source + layout.SOURCE_TARGETS) >>> 2];
  const weights = uint32[(mesh + layout.DRAWN_MORPH_WEIGHTS) >>> 2] >>> 3;
  for (let axis = 0; axis < 3; axis++) {
    let reach = 0;
    for (let target = 0; target < uint32[(source + layout.SOURCE_TARGET_COUNT) >>> 2]; target++) {
      reach += Math.abs(float64[weights + target]) * float32[((targets + target * layout.TARGET_BYTES) >>> 2) + axis];
    }
    float64[((scratch + layout.SCRATCH_REACH) >>> 3) + axis] = reach * (1 + 1e-9);
  }
}

export function spanCluster(
  { float64, uint32 }: KernelMemory,
  cluster: number,
  matrices: number,
  scratch: number,
): void {
  for (let row = 0; row < 3; row++) {
    let min = Infinity;
    let max = -Infinity;
    let box = cluster + layout.CLUSTER_BYTES;
    for (let left = uint32[(cluster + layout.CLUSTER_BOX_COUNT) >>> 2]; left > 0; left--, box += layout.BOX_BYTES) {
      const m = (matrices >>> 3) + uint32[(box + layout.BOX_JOINT) >>> 2] * 16 + row;
      let middle = float64[m + 12];
      let spread = 0;
      for (let axis = 0; axis < 3; axis++) {
        const reach = float64[((scratch + layout.SCRATCH_REACH) >>> 3) + axis];
        middle += float64[m + axis * 4] * float64[((box + layout.BOX_MIDDLE) >>> 3) + axis];
        spread += Math.abs(float64[m + axis * 4]) * (float64[((box + layout.BOX_HALF) >>> 3) + axis] + reach);
      }
      min = Math.min(min, middle - spread);
      max = Math.max(max, middle + spread);
    }
    float64[((scratch + layout.SCRATCH_MIN) >>> 3) + row] = Math.min(min * (1 - 1e-14), min * (1 + 1e-14));
    float64[((scratch + layout.SCRATCH_MAX) >>> 3) + row] = Math.max(max * (1 - 1e-14), max * (1 + 1e-14));
  }
}

export function spanMeshes(memory: KernelMemory, meshes: number, count: number, scratch: number, out: number): void {
  const { float64, uint32 } = memory;
  const whole = (out >>> 3) + count * 6;
  float64.fill(Infinity, whole, whole + 3).fill(-Infinity, whole + 3, whole + 6);
  for (let mesh = meshes, at = out >>> 3; count > 0; count--, mesh += layout.DRAWN_BYTES, at += 6) {
    const hull = uint32[(uint32[(mesh + layout.DRAWN_SOURCE) >>> 2] + layout.SOURCE_HULL) >>> 2];
    measureReach(memory, mesh, scratch);
    spanCluster(memory, hull, uint32[(mesh + layout.DRAWN_MATRICES) >>> 2], scratch);
    for (let axis = 0; axis < 3; axis++) {
      float64[at + axis] = float64[((scratch + layout.SCRATCH_MIN) >>> 3) + axis];
      float64[at + 3 + axis] = float64[((scratch + layout.SCRATCH_MAX) >>> 3) + axis];
      if (float64[at + axis] < float64[whole + axis]) float64[whole + axis] = float64[at + axis];
      if (float64[at + 3 + axis] > float64[whole + 3 + axis]) float64[whole + 3 + axis] = float64[at + 3 + axis];
    }
  }
}
