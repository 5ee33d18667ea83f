import type { Model, ModelParts } from '../../animation/model/model-types.js';
import type { Heap } from '../../wasm/heap.js';
import type { Team } from '../team/team.js';
import { type Frame, Poser } from './poser.js';

/** A frame, as a worker gets it. A model is sent to each worker once, and known by its number from then on. */
export interface CrowdOrder extends Frame {
  readonly model: number;
  readonly parts: ModelParts | undefined;
}

/** Tells a worker to free its copy of the model of that number. */
export interface Forget {
  readonly forget: number;
}

/** What the crowds of one model share. */
interface Copies {
  readonly number: number;
  /** The workers that have been sent the model. */
  readonly workers: Set<number>;
  /** The caller's own. */
  readonly poser: Poser;
  crowds: number;
}

/** Each thread's copy of the models that a pool's crowds use, which lasts until the last of those is gone. */
export class ModelCopies {
  readonly #team: Team;
  readonly #heap: Heap;
  readonly #models = new Map<Model, Copies>();
  readonly #dropped = new FinalizationRegistry((model: Model) => this.#leave(model));
  #numbers = 0;
  /** Where workers read the poses of the frame in progress. */
  #board = new Float64Array(0) as Float64Array;

  constructor(team: Team, heap: Heap) {
    this.#team = team;
    this.#heap = heap;
  }

  /** Keeps the model's copies until `release`, or until `owner` is collected. */
  hold(model: Model, owner: object): void {
    const copies = this.#models.get(model) ?? {
      number: this.#numbers++,
      workers: new Set(),
      poser: new Poser(model, this.#heap),
      crowds: 0,
    };
    copies.crowds++;
    this.#models.set(model, copies);
    this.#dropped.register(owner, model, owner);
  }

  release(model: Model, owner: object): void {
    this.#dropped.unregister(owner);
    this.#leave(model);
  }

  /** Poses `count` instances of a model that is held, on the workers if that pays. Call it in turn. */
  async run(model: Model, frame: Frame, count: number, nanoseconds: number): Promise<void> {
    const { number, workers, poser } = this.#models.get(model) as Copies;
    if (!this.#team.isWorthSharing(count * nanoseconds)) return poser.run(frame, 0, count);

    const { packed } = frame;
    if (this.#board.length < packed.length)
      this.#board = new Float64Array(new SharedArrayBuffer(2 * packed.byteLength));
    this.#board.set(packed);
    const orderFor = (worker: number): CrowdOrder => {
      const parts = workers.has(worker) ? undefined : withoutLooks(model);
      workers.add(worker);
      return { ...frame, packed: this.#board, model: number, parts };
    };
    await this.#team.share(orderFor, count, nanoseconds, 1);
  }

  #leave(model: Model): void {
    this.#team.afterCalls(() => {
      const copies = this.#models.get(model) as Copies;
      if (--copies.crowds > 0) return;
      this.#models.delete(model);
      copies.poser.dispose();
      if (copies.workers.size > 0) this.#team.tell({ forget: copies.number } satisfies Forget);
    });
  }
}

/** Images are most of a model's bytes, and posing needs none. */
function withoutLooks({ nodes, skins, clips, meshes }: Model): ModelParts {
  return { nodes, skins, clips, meshes: meshes.map((mesh) => ({ ...mesh, material: null })) };
}
