// The twin of kernels/animation/vertices.ts, which has the laws.

import * as layout from '../../layouts/clusters.js';
import type { KernelMemory } from '../../memory.js';
import {
  addJoint,
  addStretched,
  beginBlend,
  blendedX,
  blendedY,
  blendedZ,
  endBlend,
} from '../../portable/dual-quaternion.js';
import { combine } from './matrices.js';

/** Writes the posed vertex at the element `out` of the doubles. */
export function poseVertex(memory: KernelMemory, mesh: number, vertex: number, out: number): void {
  const { float32, float64, uint16, uint32 } = memory;
  const source = uint32[(mesh + layout.DRAWN_SOURCE) >>> 2];
  const position = (uint32[(source + layout.SOURCE_POSITIONS) >>> 2] >>> 2) + vertex * 3;
  let x = float32[position];
  let y = float32[position + 1];
  let z = float32[position + 2];
  for (let index = 0; index < uint32[(source + layout.SOURCE_TARGET_COUNT) >>> 2]; index++) {
    const weight = float64[(uint32[(mesh + layout.DRAWN_MORPH_WEIGHTS) >>> 2] >>> 3) + index];
    const target = uint32[(source + layout.SOURCE_TARGETS) >>> 2] + index * layout.TARGET_BYTES;
    const offsets = uint32[(target + layout.TARGET_OFFSETS) >>> 2] >>> 2;
    if (weight === 0 || offsets === 0) continue;
    x += weight * float32[offsets + vertex * 3];
    y += weight * float32[offsets + vertex * 3 + 1];
    z += weight * float32[offsets + vertex * 3 + 2];
  }

  const matrices = uint32[(mesh + layout.DRAWN_MATRICES) >>> 2] >>> 3;
  const influences = uint32[(source + layout.SOURCE_INFLUENCES) >>> 2];
  const joints = (uint32[(source + layout.SOURCE_JOINTS) >>> 2] >>> 1) + vertex * influences;
  const weights = (uint32[(source + layout.SOURCE_WEIGHTS) >>> 2] >>> 2) + vertex * influences;
  const duals = uint32[(mesh + layout.DRAWN_DUALS) >>> 2];
  if (duals) {
    blendDuals(memory, duals, joints, weights, influences, x, y, z);
    const placement = uint32[(mesh + layout.DRAWN_PLACEMENT) >>> 2] >>> 3;
    for (let m = placement, row = 0; row < 3; row++, m++) {
      float64[out + row] = combine(float64, m, blendedX, blendedY, blendedZ) + float64[m + 12];
    }
    return;
  }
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

/** `joints` and `weights` are the elements at which the vertex's begin. */
function blendDuals(
  { float32, float64, uint16 }: KernelMemory,
  duals: number,
  joints: number,
  weights: number,
  influences: number,
  x: number,
  y: number,
  z: number,
): void {
  const field = (influence: number, offset: number) =>
    (duals + uint16[joints + influence] * layout.DUAL_BYTES + offset) >>> 3;
  const four = (at: number) => [float64[at], float64[at + 1], float64[at + 2], float64[at + 3]] as const;
  const stretchRow = (row: number) => float64[row] * x + float64[row + 3] * y + float64[row + 6] * z;
  let strongest = 0;
  for (let at = 1; at < influences; at++) if (float32[weights + at] > float32[weights + strongest]) strongest = at;
  beginBlend(...four(field(strongest, layout.DUAL_REAL)));
  for (let at = 0; at < influences; at++) {
    const weight = float32[weights + at];
    if (weight === 0) continue;
    const stretch = field(at, layout.DUAL_STRETCH);
    addJoint(weight, ...four(field(at, layout.DUAL_REAL)), ...four(field(at, layout.DUAL_DUAL)));
    addStretched(weight, stretchRow(stretch), stretchRow(stretch + 1), stretchRow(stretch + 2));
  }
  endBlend();
}
