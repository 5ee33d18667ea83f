import { type Attribute, type RestAttribute, restAttribute } from '../../animation/deform/attributes.js';
import type { ModelMesh } from '../../animation/model/model-types.js';
import type { DrawnMesh } from '../../animation/model/rig.js';

/** The floats of an attribute at each vertex. */
export const sizeOf = (attribute: Attribute): number => (attribute === 'tangents' ? 4 : 3);

/**
 * One attribute of a mesh at rest, as the shader reads it: in columns of one float a vertex, so that neighboring
 * threads read neighboring floats. They are the attribute, a joint and a weight for each influence, and each target.
 */
export class RestVertices {
  readonly influences: number;
  readonly targets: number;
  readonly columns: number;
  readonly #mesh: ModelMesh;
  readonly #rest: RestAttribute;
  readonly #size: number;

  /** The mesh must have the attribute. */
  constructor(drawn: DrawnMesh, attribute: Attribute) {
    const mesh = drawn.source;
    const { positions, joints } = mesh.attributes;
    this.#mesh = mesh;
    this.#rest = restAttribute(drawn, attribute) as RestAttribute;
    this.#size = sizeOf(attribute);
    this.influences = drawn.skin !== null && joints?.length ? (3 * joints.length) / positions.length : 0;
    this.targets = this.#rest.offsets.findLastIndex(Boolean) + 1;
    this.columns = this.#size * (1 + this.targets) + 2 * this.influences;
  }

  /** The columns of `count` vertices, from `first`. */
  pack(first: number, count: number): Float32Array {
    const { influences } = this;
    const size = this.#size;
    const packed = new Float32Array(this.columns * count);
    const copy = (array: Float32Array | undefined, column: number): void => {
      for (let at = 0; array && at < size * count; at++) {
        packed[(column + (at % size)) * count + Math.floor(at / size)] = array[first * size + at];
      }
    };
    copy(this.#rest.base, 0);
    for (let target = 0; target < this.targets; target++) {
      copy(this.#rest.offsets[target], size * (1 + target) + 2 * influences);
    }

    // Strongest first: the shader stops at a weight of zero, and turns dual quaternions to the side of the first.
    const { joints = [], weights = [] } = this.#mesh.attributes;
    for (let vertex = 0; vertex < count; vertex++) {
      const order = Array.from({ length: influences }, (_, influence) => (first + vertex) * influences + influence);
      for (const [rank, at] of order.sort((a, b) => weights[b] - weights[a]).entries()) {
        packed[(size + 2 * rank) * count + vertex] = joints[at];
        packed[(size + 2 * rank + 1) * count + vertex] = weights[at];
      }
    }
    return packed;
  }
}
