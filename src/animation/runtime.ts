import { Blocks } from '../wasm/blocks.js';
import { privateHeap } from '../wasm/heap.js';
import { recordOf } from './model/create.js';
import type { Model } from './model-types.js';
import { Mixer } from './pose/mixer.js';
import { Rig } from './pose/rig.js';
import { Deformer } from './stage/deformer.js';
import { Shapes } from './stage/shapes.js';
import { Stage } from './stage/stage.js';

/** What a model's instances share. What lies in the private memory is made when first needed, and after `dispose`. */
export class Runtime {
  readonly rig: Rig;
  readonly mixer: Mixer;
  readonly #blocks = new Blocks();
  #stage: Stage | undefined;
  #deformer: Deformer | undefined;
  #shapes: Shapes | undefined;

  constructor(rig: Rig) {
    this.rig = rig;
    this.mixer = new Mixer(rig);
  }

  get stage(): Stage {
    this.#stage ??= new Stage(this.rig, privateHeap().memory, this.#blocks);
    return this.#stage;
  }

  get deformer(): Deformer {
    this.#deformer ??= new Deformer(this.stage);
    return this.#deformer;
  }

  get shapes(): Shapes {
    this.#shapes ??= new Shapes(this.stage);
    return this.#shapes;
  }

  dispose(): void {
    this.#stage = this.#deformer = this.#shapes = undefined;
    this.#blocks.dispose();
  }
}

export function runtimeOf(caller: string, model: Model): Runtime {
  const record = recordOf(caller, model);
  record.shared ??= new Runtime(new Rig(model, record.order));
  return record.shared as Runtime;
}
