import { Deformer } from '../../animation/deform/deformer.js';
import { type Runtime, runtimeOf } from '../../animation/instance/runtime.js';
import { Workspace } from '../../animation/matrices/workspace.js';
import type { Model } from '../../animation/model/model-types.js';
import { Pose } from '../../animation/pose/pose.js';
import { type PackedPoses, readLayers, readTransform } from './packed-poses.js';
import type { ThreadHeap } from './thread-heap.js';

/** Where the first instance's attribute of a part goes. */
export interface Destination {
  readonly part: number;
  readonly attribute: 'positions' | 'normals';
  readonly pointer: number;
}

/** One frame of a crowd. */
export interface Frame {
  readonly packed: PackedPoses;
  readonly destinations: readonly Destination[];
  readonly dualQuaternion: boolean;
}

/** Poses a model's instances on one thread, by the stages of a `ModelInstance`, straight into the shared memory. */
export class Poser {
  readonly #runtime: Runtime;
  readonly #deformer: Deformer;
  readonly #pose: Pose;

  constructor(model: Model, heap: ThreadHeap) {
    this.#runtime = runtimeOf('createCrowd', model);
    this.#deformer = new Deformer(new Workspace(this.#runtime.rig, heap.memory, heap));
    this.#pose = new Pose(this.#runtime.rig);
  }

  run({ packed, destinations, dualQuaternion }: Frame, first: number, count: number): void {
    const { mixer, rig } = this.#runtime;
    const pose = this.#pose;
    pose.dualQuaternion = dualQuaternion;
    for (let instance = first; instance < first + count; instance++) {
      mixer.mix(readLayers(packed, instance), pose);
      readTransform(packed, instance, pose.stored, pose.transformAt);
      pose.touch();
      for (const { part: index, attribute, pointer } of destinations) {
        const part = rig.drawnMeshes[index];
        this.#deformer.deform(pose, part, attribute, pointer + instance * part.source.attributes.positions.byteLength);
      }
    }
  }
}
