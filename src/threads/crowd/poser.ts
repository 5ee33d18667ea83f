import type { Model } from '../../animation/model-types.js';
import { Pose } from '../../animation/pose/pose.js';
import { type Runtime, runtimeOf } from '../../animation/runtime.js';
import { Deformer } from '../../animation/stage/deformer.js';
import { Stage } from '../../animation/stage/stage.js';
import type { Annex } from './annex.js';
import { readLayers, readTransform, type Script } from './script.js';

/** Where the first instance's attribute of a part goes. */
export interface Destination {
  readonly part: number;
  readonly attribute: 'positions' | 'normals';
  readonly pointer: number;
}

/** One frame of a crowd. */
export interface Frame {
  readonly script: Script;
  readonly destinations: readonly Destination[];
  readonly dualQuaternion: boolean;
}

/** Poses a model's instances on one thread, by the stages of a `ModelInstance`, straight into the shared memory. */
export class Poser {
  readonly #runtime: Runtime;
  readonly #deformer: Deformer;
  readonly #pose: Pose;

  constructor(model: Model, annex: Annex) {
    this.#runtime = runtimeOf('createCrowd', model);
    this.#deformer = new Deformer(new Stage(this.#runtime.rig, annex.memory, annex));
    this.#pose = new Pose(this.#runtime.rig);
  }

  run({ script, destinations, dualQuaternion }: Frame, first: number, count: number): void {
    const { mixer, rig } = this.#runtime;
    const pose = this.#pose;
    pose.dualQuaternion = dualQuaternion;
    for (let instance = first; instance < first + count; instance++) {
      mixer.mix(readLayers(script, instance), pose);
      readTransform(script, instance, pose.stored, pose.transformAt);
      pose.touch();
      for (const { part: index, attribute, pointer } of destinations) {
        const part = rig.parts[index];
        this.#deformer.deform(pose, part, attribute, pointer + instance * part.source.attributes.positions.byteLength);
      }
    }
  }
}
