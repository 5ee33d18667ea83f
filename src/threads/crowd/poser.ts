import { Deformer } from '../../animation/deform/deformer.js';
import { PlacedPose } from '../../animation/matrices/placed-pose.js';
import { Workspace } from '../../animation/matrices/workspace.js';
import type { Model } from '../../animation/model/model-types.js';
import { rigOf } from '../../animation/model/rig.js';
import { unpackPose } from './packed-poses.js';
import type { ThreadHeap } from './thread-heap.js';

/** Where the first instance's attribute of a mesh goes. */
export interface Destination {
  readonly mesh: number;
  readonly attribute: 'positions' | 'normals';
  readonly pointer: number;
}

/** One frame of a crowd. */
export interface Frame {
  /** What `packPoses` gave. */
  readonly packed: Float64Array;
  readonly destinations: readonly Destination[];
  readonly dualQuaternion: boolean;
}

/** Poses a model's instances on one thread, by the steps of a `ModelInstance`, straight into the shared memory. */
export class Poser {
  readonly #workspace: Workspace;
  readonly #deformer: Deformer;
  readonly #placed = new PlacedPose();

  constructor(model: Model, heap: ThreadHeap) {
    this.#workspace = new Workspace(rigOf('createCrowd', model), heap.memory, heap);
    this.#deformer = new Deformer(this.#workspace);
  }

  run({ packed, destinations, dualQuaternion }: Frame, first: number, count: number): void {
    const workspace = this.#workspace;
    const placed = this.#placed;
    placed.dualQuaternion = dualQuaternion;
    for (let instance = first; instance < first + count; instance++) {
      unpackPose(workspace.rig, packed, instance, placed);
      workspace.resolvePalette(placed);
      for (const { mesh: index, attribute, pointer } of destinations) {
        const mesh = workspace.rig.drawnMeshes[index];
        const bytes = mesh.source.attributes.positions.byteLength;
        const out = pointer + instance * bytes;
        // A mesh that its clip hides shrinks to a point, and so draws nothing.
        if (attribute === 'positions' && !workspace.shows(mesh)) workspace.memory.uint8.fill(0, out, out + bytes);
        else this.#deformer.deform(placed, mesh, attribute, out);
      }
    }
  }
}
