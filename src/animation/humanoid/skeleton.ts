import { mat4, vec3 } from '../../math/index.js';
import type { Mat4, Vec3 } from '../../types/index.js';
import type { ModelInstance } from '../instance/instance.js';
import type { Model } from '../model/model-types.js';

/** Nodes as a forest. It is walked by loops, since a file may be thousands of nodes deep. */
export class Tree {
  readonly parents: readonly number[];
  readonly children: readonly number[][];
  /** Depth first, so that the nodes below one follow it in a run. */
  readonly order: number[] = [];
  readonly #places: Int32Array;
  readonly #sizes: Int32Array;

  constructor(parents: readonly number[]) {
    this.parents = parents;
    this.children = parents.map(() => []);
    const pending: number[] = [];
    for (const [node, parent] of parents.entries()) (parent < 0 ? pending : this.children[parent]).push(node);
    this.#places = new Int32Array(parents.length);
    for (pending.reverse(); pending.length > 0; ) {
      const node = pending.pop() as number;
      this.#places[node] = this.order.push(node) - 1;
      for (const child of this.children[node].toReversed()) pending.push(child);
    }
    this.#sizes = new Int32Array(parents.length).fill(1);
    for (const node of this.order.toReversed()) if (parents[node] >= 0) this.#sizes[parents[node]] += this.#sizes[node];
  }

  /** Whether `node` is `top` or lies below it. */
  holds(top: number, node: number): boolean {
    const offset = this.#places[node] - this.#places[top];
    return offset >= 0 && offset < this.#sizes[top];
  }

  /** All the nodes below `top`, parents first. */
  below(top: number): number[] {
    return this.order.slice(this.#places[top] + 1, this.#places[top] + this.#sizes[top]);
  }

  /** The lowest node that holds all of `nodes`, or −1. */
  fork(nodes: readonly number[]): number {
    let top = nodes[0] ?? -1;
    for (const node of nodes) while (top >= 0 && !this.holds(top, node)) top = this.parents[top];
    return top;
  }

  /** The nodes after `top` down to `end`, which is the last. None unless `top` holds `end`; −1 holds every node. */
  path(top: number, end: number): number[] {
    const nodes: number[] = [];
    if (top < 0 || this.holds(top, end)) for (let node = end; node !== top; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }
}

/** Where every node is in one pose, in the model's space. */
export interface Stance {
  readonly matrices: readonly Mat4[];
  readonly points: readonly Vec3[];
}

export function readStance(instance: ModelInstance): Stance {
  const matrices = instance.model.nodes.map((_, node) => instance.worldMatrix(node));
  return { matrices, points: matrices.map((matrix) => vec3.load(matrix, 12)) };
}

/** For each node, the middle of the vertices that it moves, in its own space, or `null` if it moves none. */
export function findFlesh({ nodes, meshes, skins }: Model): (Vec3 | null)[] {
  const totals = nodes.map(() => ({ sum: [0, 0, 0] as Vec3, weight: 0 }));
  const summed = new Map<number, Float64Array>();
  const add = (node: number, middle: Vec3, weight: number): void => {
    vec3.addScaled(totals[node].sum, middle, weight, totals[node].sum);
    totals[node].weight += weight;
  };
  for (const [node, { meshes: drawn, skin }] of nodes.entries()) {
    for (const mesh of drawn) {
      const sums = summed.get(mesh) ?? sumByJoint(meshes[mesh].attributes);
      summed.set(mesh, sums);
      for (let joint = 0; joint < sums.length / 4; joint++) {
        const weight = sums[joint * 4 + 3];
        if (weight === 0) continue;
        const middle = vec3.divideScalar(vec3.load(sums, joint * 4), weight);
        if (skin === null || !meshes[mesh].attributes.joints) add(node, middle, weight);
        else {
          const { joints, inverseBindMatrices } = skins[skin];
          add(joints[joint], mat4.transformPoint(mat4.load(inverseBindMatrices, joint * 16), middle), weight);
        }
      }
    }
  }
  return totals.map(({ sum, weight }) => (weight > 0 ? vec3.divideScalar(sum, weight) : null));
}

/** Four numbers a joint: the sum of its vertices by weight, and that of the weights. A rigid mesh has one joint. */
function sumByJoint({ positions, joints, weights }: Model['meshes'][number]['attributes']): Float64Array {
  const count = positions.length / 3;
  const influences = joints ? joints.length / count : 1;
  const sums = new Float64Array(4 * (1 + (joints?.reduce((a, b) => Math.max(a, b), 0) ?? 0)));
  for (let vertex = 0, at = 0; vertex < count; vertex++) {
    for (let influence = 0; influence < influences; influence++, at++) {
      const weight = weights ? weights[at] : 1;
      const first = joints ? joints[at] * 4 : 0;
      for (let axis = 0; axis < 3; axis++) sums[first + axis] += weight * positions[vertex * 3 + axis];
      sums[first + 3] += weight;
    }
  }
  return sums;
}
