import { mat4 } from '../../math/index.js';
import type { ModelSkin } from './model-types.js';

const ONE_COPY = /* @__PURE__ */ new Float32Array(mat4.identity());

/**
 * The matrices that a model's vertices are multiplied by: an entry for each joint of each skin, and then for each copy
 * that a node draws without one. An entry is its node's world matrix times an offset: an inverse bind matrix, or a copy's.
 */
export class Palette {
  /** The node of each entry. */
  readonly nodes: number[] = [];
  /** The first entry of each skin. */
  readonly skinEntries: number[];
  readonly #offsets: Float32Array[] = [];

  constructor(skins: readonly ModelSkin[]) {
    this.skinEntries = skins.map(({ joints, inverseBindMatrices }) => {
      for (const node of joints) this.nodes.push(node);
      this.#offsets.push(inverseBindMatrices);
      return this.nodes.length - joints.length;
    });
  }

  /** Gives the entry of the first copy. */
  addCopies(node: number, instances: Float32Array | null): number {
    const matrices = instances ?? ONE_COPY;
    for (let at = 0; at < matrices.length; at += 16) this.nodes.push(node);
    this.#offsets.push(matrices);
    return this.nodes.length - matrices.length / 16;
  }

  /** Sixteen numbers for each entry. */
  joinOffsets(): Float64Array {
    const joined = new Float64Array(this.nodes.length * 16);
    let at = 0;
    for (const offsets of this.#offsets) {
      joined.set(offsets, at);
      at += offsets.length;
    }
    return joined;
  }
}
