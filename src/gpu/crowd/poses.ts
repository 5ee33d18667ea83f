import { ORIGIN } from '../../animation/deform/deformer.js';
import { ModelInstance } from '../../animation/instance/instance.js';
import type { DrawnMesh, Rig } from '../../animation/model/rig.js';
import { MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import { DUAL_JOINT_BYTES } from '../../wasm/layouts/batch.js';

/** The floats before the records, which hold two whole numbers: how many there are, and the rows of each. */
export const HEAD = 4;
export const DUAL_JOINT_ROWS = DUAL_JOINT_BYTES / 16;

/**
 * What the shader is told of each instance, as a record of rows of four floats. It holds three rows for each slot's
 * matrix, then a float for each part, which is 1 if it is visible, then the morph weights. While any instance uses dual
 * quaternions, every record goes on with a row that says if this one does, its transform, and its skins' palettes.
 */
export class PoseLayout {
  readonly #rig: Rig;
  readonly #visibleAt: number;
  readonly #weightsAt: number;
  /** Where the morph weights begin in a pose's values. */
  readonly #firstWeight: number;
  /** The floats of a record, without dual quaternions and with them. */
  readonly linearSize: number;
  readonly dualSize: number;

  constructor(rig: Rig) {
    const joints = rig.model.skins.reduce((sum, skin) => sum + skin.joints.length, 0);
    this.#rig = rig;
    this.#firstWeight = rig.weightsAt[0] ?? 0;
    this.#visibleAt = 12 * rig.slotNodes.length;
    this.#weightsAt = this.#visibleAt + rig.drawnMeshes.length;
    this.linearSize = Math.ceil((this.#weightsAt + rig.rest.length - this.#firstWeight) / 4) * 4;
    this.dualSize = this.linearSize + 16 + 4 * DUAL_JOINT_ROWS * joints;
  }

  /** Where the shader finds a part's numbers, in the order of its `Job`. */
  placesOf({ slot, index, weightsAt }: DrawnMesh): number[] {
    return [slot, this.#visibleAt + index, this.#weightsAt + weightsAt - this.#firstWeight, this.linearSize / 4];
  }

  /** Writes an instance's record at the element `at`. */
  write(instance: ModelInstance, dual: boolean, out: Float32Array, at: number): void {
    const { pose, runtime } = ModelInstance.stateOf(instance);
    const { slotNodes, skinSlots, model } = this.#rig;
    const { workspace } = runtime;
    const { meshes } = instance;
    workspace.enter(pose);
    writeRows(workspace.memory.float64, workspace.slots >>> 3, slotNodes.length, out, at);
    for (let part = 0; part < meshes.length; part++) out[at + this.#visibleAt + part] = meshes[part].visible ? 1 : 0;
    for (let from = this.#firstWeight, to = at + this.#weightsAt; from < pose.transformAt; from++, to++) {
      out[to] = pose.values[from];
    }
    if (!dual) return;

    const tail = at + this.linearSize;
    out[tail] = pose.dualQuaternion ? 1 : 0;
    if (!pose.dualQuaternion) return;
    writeRows(workspace.memory.float64, (workspace.worlds - MATRIX_BYTES) >>> 3, 1, out, tail + 4);
    for (const [skin, { joints }] of model.skins.entries()) {
      const palette = runtime.deformer.preparePalette(pose, skin, ORIGIN);
      workspace.read(
        palette,
        4 * DUAL_JOINT_ROWS * joints.length,
        out,
        tail + 16 + 4 * DUAL_JOINT_ROWS * skinSlots[skin],
      );
    }
  }
}

/** The upper three rows of each of `count` matrices. */
function writeRows(matrices: Float64Array, from: number, count: number, out: Float32Array, to: number): void {
  for (const end = from + 16 * count; from < end; from += 16) {
    for (let row = from; row < from + 3; row++, to += 4) {
      out[to] = matrices[row];
      out[to + 1] = matrices[row + 4];
      out[to + 2] = matrices[row + 8];
      out[to + 3] = matrices[row + 12];
    }
  }
}
