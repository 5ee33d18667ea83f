import { MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import { DUAL_JOINT_BYTES } from '../../wasm/layouts/batch.js';
import { batchKernels } from '../../wasm/modules/batch.js';
import type { PlacedPose } from '../matrices/placed-pose.js';
import type { Workspace } from '../matrices/workspace.js';

/** The point that floats are measured from, unless an instance is far from it. */
export const ORIGIN: readonly number[] = [0, 0, 0];

/** One skin's joints as the skinning kernels read them: float matrices, or dual quaternions. */
export class SkinPalette {
  /** The matrix that places what dual quaternions skin. The pose's matrices without its transform follow it. */
  placement = 0;
  readonly #workspace: Workspace;
  readonly #mostJoints: number;
  readonly #matrices: number;
  readonly #origin: number;
  #dualQuaternions = 0;
  /** What it was last made from. */
  #version = 0;
  #skin = 0;
  #measuredFrom = ORIGIN;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#mostJoints = workspace.rig.model.skins.reduce((most, { joints }) => Math.max(most, joints.length), 0);
    this.#matrices = workspace.allocator.allocate(this.#mostJoints * 64);
    this.#origin = workspace.allocator.allocate(24);
  }

  /** Gives where they lie. The workspace must have the pose's palette. */
  prepare(placed: PlacedPose, skin: number, origin: readonly number[]): number {
    if (placed.version !== this.#version || skin !== this.#skin || origin !== this.#measuredFrom) {
      const { rig, kernels, memory, palette } = this.#workspace;
      const first = rig.palette.skinEntries[skin] * MATRIX_BYTES;
      const count = rig.model.skins[skin].joints.length;
      for (let axis = 0; axis < 3; axis++) memory.float64[(this.#origin >>> 3) + axis] = origin[axis];
      if (placed.dualQuaternion) this.#prepareDualQuaternions(placed, first, count, origin !== ORIGIN);
      else kernels.narrowMatrices(palette + first, count, this.#origin, this.#matrices);
      this.#version = placed.version;
      this.#skin = skin;
      this.#measuredFrom = origin;
    }
    return placed.dualQuaternion ? this.#dualQuaternions : this.#matrices;
  }

  /** They are blended in the model's space, since their blend does not commute with an uneven scale. */
  #prepareDualQuaternions(placed: PlacedPose, first: number, count: number, isFar: boolean): void {
    const workspace = this.#workspace;
    const { allocator, memory, rig } = workspace;
    const nodeCount = rig.model.nodes.length;
    this.#dualQuaternions ||= allocator.allocate(this.#mostJoints * DUAL_JOINT_BYTES);
    this.placement ||= allocator.allocate((1 + nodeCount + rig.palette.nodes.length) * MATRIX_BYTES);
    const placement = this.placement >>> 3;
    const palette = this.placement + (1 + nodeCount) * MATRIX_BYTES;
    for (let cell = 0; cell < 16; cell++) memory.float64[placement + cell] = cell % 5 === 0 ? 1 : 0;
    workspace.resolveApart(placed, this.placement + MATRIX_BYTES, palette);

    // The joints may be what is far away. They are then measured from the first, and its place joins the transform.
    const { float64 } = memory;
    const origin = this.#origin >>> 3;
    for (let cell = 0; cell < 16; cell++) float64[placement + cell] = placed.transform[cell];
    for (let axis = 0; isFar && axis < 3; axis++) {
      float64[origin + axis] = float64[((palette + first) >>> 3) + 12 + axis];
      for (let row = 0; row < 3; row++)
        float64[placement + 12 + row] += placed.transform[axis * 4 + row] * float64[origin + axis];
    }
    workspace.kernels.narrowMatrices(palette + first, count, this.#origin, this.#matrices);
    batchKernels.on(memory).prepareDualQuaternions(this.#matrices, count, this.#dualQuaternions);
  }
}
