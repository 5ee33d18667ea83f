import { Blocks } from '../../wasm/blocks.js';
import { privateHeap } from '../../wasm/heap.js';
import { Deformer } from '../deform/deformer.js';
import { Workspace } from '../matrices/workspace.js';
import { recordOf } from '../model/create.js';
import type { Model } from '../model/model-types.js';
import { type Rig, rigOf } from '../model/rig.js';
import { ClusteredMeshes } from '../queries/clustered-meshes.js';

/** What a model's instances share. What lies in the private memory is made when first needed, and after `dispose`. */
export class Runtime {
  readonly rig: Rig;
  readonly #blocks = new Blocks();
  #workspace: Workspace | undefined;
  #deformer: Deformer | undefined;
  #clusters: ClusteredMeshes | undefined;

  constructor(rig: Rig) {
    this.rig = rig;
  }

  get workspace(): Workspace {
    this.#workspace ??= new Workspace(this.rig, privateHeap().memory, this.#blocks);
    return this.#workspace;
  }

  get deformer(): Deformer {
    this.#deformer ??= new Deformer(this.workspace);
    return this.#deformer;
  }

  get clusters(): ClusteredMeshes {
    this.#clusters ??= new ClusteredMeshes(this.workspace);
    return this.#clusters;
  }

  dispose(): void {
    this.#workspace = this.#deformer = this.#clusters = undefined;
    this.#blocks.dispose();
  }
}

export function runtimeOf(caller: string, model: Model): Runtime {
  const record = recordOf(caller, model);
  record.shared ??= new Runtime(rigOf(caller, model));
  return record.shared as Runtime;
}
