import { ModelInstance } from '../animation/instance/instance.js';
import type { InstanceState } from '../animation/instance/state.js';
import type { Mat4, Mat4Like } from '../types/index.js';
import { CharacterSnapshot, type Visibles } from './character-snapshot.js';
import { type SharedModel, sharedModelOf } from './shared-model.js';
import type { Member } from './snapshot.js';

const VISIBLE = { visible: true };
const HIDDEN = { visible: false };

/** An instance in a scene. */
export class Character implements Member {
  readonly object: ModelInstance;
  readonly #state: InstanceState;
  readonly #shared: SharedModel;
  readonly #order: number;
  readonly #keepsHistory: boolean;
  #latest: CharacterSnapshot | null = null;
  #hiddenCount = 0;

  constructor(instance: ModelInstance, order: number, keepsHistory: boolean) {
    this.object = instance;
    this.#state = ModelInstance.stateOf(instance);
    this.#shared = sharedModelOf(this.#state.runtime);
    this.#order = order;
    this.#keepsHistory = keepsHistory;
  }

  get order(): number {
    return this.#order;
  }

  get tree(): null {
    return null;
  }

  get transform(): Readonly<Mat4> {
    return this.object.transform;
  }

  set transform(matrix: Mat4Like) {
    this.object.transform = matrix;
  }

  capture(spare: CharacterSnapshot | null): CharacterSnapshot {
    const latest = this.#latest;
    // Reading every mesh of a crowd would miss the cache.
    const hadNoneHidden = latest !== null && this.#hiddenCount === 0;
    this.#hiddenCount = this.#state.hiddenCount;
    const visibles =
      hadNoneHidden && this.#hiddenCount === 0 ? latest.visibles : readVisibles(this.object.meshes, latest?.visibles);
    if (latest?.takenVersion === this.#state.version && latest.visibles === visibles) return latest;
    const snapshot = spare ?? new CharacterSnapshot(this, this.#shared);
    snapshot.take(this.#state, visibles, this.#keepsHistory);
    this.#latest = snapshot;
    return snapshot;
  }
}

/** `last` if the meshes are as visible as it says. */
function readVisibles(meshes: Visibles, last: Visibles | undefined): Visibles {
  let same = 0;
  while (last && same < meshes.length && !meshes[same].visible === !last[same].visible) same++;
  return last && same === meshes.length ? last : meshes.map(({ visible }) => (visible ? VISIBLE : HIDDEN));
}
