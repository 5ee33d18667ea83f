import { Blocks } from '../../wasm/blocks.js';
import { privateHeap } from '../../wasm/heap.js';
import { Deformer } from '../deform/deformer.js';
import { Workspace } from '../matrices/workspace.js';
import { recordOf } from '../model/create.js';
import type { Model } from '../model/model-types.js';
import { Rig } from '../model/rig.js';
import { Mixer } from '../pose/mixer.js';
import { ClusteredMeshes } from '../queries/clustered-meshes.js';

/** What a model's instances share. What lies in the private memory is made when first needed, and after `dispose`. */
export class Runtime {
  readonly rig: Rig;
  readonly mixer: Mixer;
  readonly #blocks = new Blocks();
  #workspace: Workspace | undefined;
  #deformer: Deformer | undefined;
  #shapes: ClusteredMeshes | undefined;

  constructor(rig: Rig) {
    this.rig = rig;
    this.mixer = new Mixer(rig);
  }

  get workspace(): Workspace {
    this.#workspace ??= new Workspace(this.rig, privateHeap().memory, this.#blocks);
    return this.#workspace;
  }

  get deformer(): Deformer {
    this.#deformer ??= new Deformer(this.workspace);
    return this.#deformer;
  }

  get shapes(): ClusteredMeshes {
    this.#shapes ??= new ClusteredMeshes(this.workspace);
    return this.#shapes;
  }

  dispose(): void {
    this.#workspace = this.#deformer = this.#shapes = undefined;
    this.#blocks.dispose();
  }
}

export function runtimeOf(caller: string, model: Model): Runtime {
  const record = recordOf(caller, model);
  record.shared ??= new Runtime(new Rig(model, record.order));
  return record.shared as Runtime;
}
