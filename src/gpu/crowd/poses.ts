import { ORIGIN } from '../../animation/deform/skin-palette.js';
import { ModelInstance } from '../../animation/instance/instance.js';
import type { DrawnMesh, Rig } from '../../animation/model/rig.js';
import { DUAL_JOINT_BYTES } from '../../wasm/layouts/batch.js';

/** The floats before the records, which hold two whole numbers: how many there are, and the rows of each. */
export const HEAD = 4;
export const DUAL_JOINT_ROWS = DUAL_JOINT_BYTES / 16;

/**
 * What the shader is told of each instance, as a record of rows of four floats. It holds three rows for each entry
 * of the palette, then a float for each mesh, which is 1 if it is visible, then the morph weights. While any instance uses dual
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
    this.#visibleAt = 12 * rig.palette.nodes.length;
    this.#weightsAt = this.#visibleAt + rig.drawnMeshes.length;
    this.linearSize = Math.ceil((this.#weightsAt + rig.rest.length - this.#firstWeight) / 4) * 4;
    this.dualSize = this.linearSize + 16 + 4 * DUAL_JOINT_ROWS * joints;
  }

  /** Where the shader finds a mesh's numbers, in the order of its `Job`. */
  placesOf({ entry, index, weightsAt }: DrawnMesh): number[] {
    return [entry, this.#visibleAt + index, this.#weightsAt + weightsAt - this.#firstWeight, this.linearSize / 4];
  }

  /** Writes an instance's record at the element `at`. */
  write(instance: ModelInstance, dual: boolean, out: Float32Array, at: number): void {
    const state = ModelInstance.stateOf(instance);
    const { drawnMeshes, palette, model } = this.#rig;
    const { workspace } = state.runtime;
    workspace.readRows(state, out, at);
    for (let index = 0; index < drawnMeshes.length; index++) {
      const mesh = drawnMeshes[index];
      out[at + this.#visibleAt + index] = instance.meshes[index].visible && workspace.shows(mesh) ? 1 : 0;
      state.readMorphWeights(mesh, out, at + this.#weightsAt + mesh.weightsAt - this.#firstWeight);
    }
    if (!dual) return;

    const tail = at + this.linearSize;
    out[tail] = state.dualQuaternion ? 1 : 0;
    if (!state.dualQuaternion) return;
    for (let cell = 0; cell < 12; cell++) out[tail + 4 + cell] = state.transform[(cell % 4) * 4 + (cell >> 2)];
    for (let skin = 0; skin < model.skins.length; skin++) {
      const joints = state.runtime.deformer.skinPalette.prepare(state, skin, ORIGIN);
      const view = workspace.floats.at(joints, 4 * DUAL_JOINT_ROWS * model.skins[skin].joints.length);
      out.set(view, tail + 16 + 4 * DUAL_JOINT_ROWS * palette.skinEntries[skin]);
    }
  }
}
