import { areSameTimes } from '../animation/clips/time.js';
import { recordOf } from '../animation/model/create.js';
import type { Model } from '../animation/model/model-types.js';
import { unitRotation } from '../animation/model/rig.js';
import { quat, vec3 } from '../math/index.js';
import type { Quat, Vec3 } from '../types/index.js';
import { setUnit } from './rotations.js';

interface BakedNode {
  readonly parent: number;
  readonly rest: { readonly rotation: Quat; readonly translation: Vec3 };
  readonly keys: { rotation?: Float32Array; translation?: Float32Array };
  /** In the model's space, at the key last played. */
  readonly turn: Quat;
  readonly point: Vec3;
}

/**
 * A clip that scales nothing, and has a key in every channel at every moment, as motion capture does. Reading those as
 * they stand spares compiling the clip, and the way through matrices and back.
 */
export class BakedClip {
  readonly nodes: readonly BakedNode[];
  readonly #order: readonly BakedNode[];

  private constructor(nodes: BakedNode[], order: Iterable<number>) {
    this.nodes = nodes;
    this.#order = Array.from(order, (node) => nodes[node]);
  }

  /** `null` for any other clip. */
  static of(model: Model, clip: number, moments: Float32Array): BakedClip | null {
    if (model.nodes.some(({ matrix, scale }) => matrix || scale.some((factor) => factor !== 1))) return null;
    const nodes = model.nodes.map(({ parent, rotation, translation }): BakedNode => {
      const rest = { rotation: unitRotation(rotation), translation: vec3.clone(translation) };
      const keys = { rotation: undefined, translation: undefined };
      return { parent, rest, keys, turn: quat.identity(), point: [0, 0, 0] };
    });
    for (const { node, path, times, values, interpolation } of model.clips[clip].channels) {
      if (path === 'weights') continue;
      if (path === 'scale' || interpolation === 'cubic' || nodes[node].keys[path] || !areSameTimes(times, moments))
        return null;
      nodes[node].keys[path] = values;
    }
    return new BakedClip(nodes, recordOf('retarget', model).order);
  }

  play(key: number): void {
    const at = key * 4;
    for (const { parent, rest, keys, turn, point } of this.#order) {
      const { rotation, translation } = keys;
      if (rotation) setUnit(turn, rotation[at], rotation[at + 1], rotation[at + 2], rotation[at + 3]);
      else quat.copy(rest.rotation, turn);
      // A key of four zeros is no turn.
      if (Number.isNaN(turn[3])) quat.identity(turn);
      if (translation) vec3.load(translation, key * 3, point);
      else vec3.copy(rest.translation, point);
      if (parent < 0) continue;
      const above = this.nodes[parent];
      vec3.add(above.point, quat.rotate(above.turn, point, point), point);
      quat.multiply(above.turn, turn, turn);
    }
  }
}
