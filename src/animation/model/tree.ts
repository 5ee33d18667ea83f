import type { ModelNode } from './model-types.js';

/** A model's nodes in the order in which their matrices are worked out. */
export class Tree {
  /** A node, then its parent, for each node, parents first. The joints and what they hang from lead. */
  readonly steps: Int32Array;
  /** How many steps it takes to reach every joint. */
  readonly jointStepCount: number;
  readonly parents: Int32Array;
  /** 0 at a root. */
  readonly depths: Int32Array;

  /** `order` lists the nodes, parents first. */
  constructor(nodes: readonly ModelNode[], order: Int32Array, joints: Iterable<number>) {
    const parents = Int32Array.from(nodes, ({ parent }) => parent);
    const carries = new Uint8Array(nodes.length);
    for (const joint of joints)
      for (let node = joint; node >= 0 && !carries[node]; node = parents[node]) carries[node] = 1;
    const leading = order.filter((node) => carries[node]);
    this.parents = parents;
    this.jointStepCount = leading.length;
    this.steps = new Int32Array(order.length * 2);
    this.depths = new Int32Array(order.length);
    [...leading, ...order.filter((node) => !carries[node])].forEach((node, step) => {
      this.steps[step * 2] = node;
      this.steps[step * 2 + 1] = parents[node];
      this.depths[node] = parents[node] < 0 ? 0 : this.depths[parents[node]] + 1;
    });
  }

  /** For each node, the nearest at or above it that `isWanted` takes, or −1. */
  findNearest(isWanted: (node: number) => boolean): Int32Array {
    const { steps } = this;
    const nearest = new Int32Array(this.parents.length);
    for (let step = 0; step < steps.length; step += 2) {
      const [node, parent] = [steps[step], steps[step + 1]];
      nearest[node] = isWanted(node) ? node : parent < 0 ? -1 : nearest[parent];
    }
    return nearest;
  }
}
