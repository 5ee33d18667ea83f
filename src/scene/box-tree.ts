import type { Candidates } from '../animation/queries/candidates.js';
import type { Query } from '../mesh/query.js';
import type { BoxOrder } from './box-order.js';
import { blankBox, copyBox, includeBox } from './boxes.js';

export const ROOT = 1;
const LEAF_BOXES = 4;
const EMPTY = /* @__PURE__ */ blankBox();

/**
 * A balanced binary tree over numbered boxes. The children of the node `n` are `2n` and `2n + 1`, and the leaves share
 * the boxes evenly. Among a query's candidates a node stands as its number, and the box `b` as `~b`.
 */
export class BoxTree {
  /** Write them after `resize`, and then call `fit`. */
  boxes = new Float64Array(0);
  #order = new Uint32Array(0);
  #nodes = new Float64Array(12);
  #leaves = 1;

  resize(count: number): void {
    if (count === this.#order.length) return;
    for (this.#leaves = 1; this.#leaves * LEAF_BOXES < count; ) this.#leaves *= 2;
    this.boxes = new Float64Array(count * 6);
    this.#order = new Uint32Array(count);
    this.#nodes = new Float64Array(this.#leaves * 12);
  }

  fit(boxOrder: BoxOrder): void {
    const { boxes } = this;
    const order = this.#order;
    const nodes = this.#nodes;
    const leaves = this.#leaves;
    order.set(boxOrder.arrange(boxes, order.length, leaves));
    for (let node = 2 * leaves - 1; node >= ROOT; node--) {
      copyBox(EMPTY, nodes, node * 6);
      if (node < leaves) {
        includeBox(nodes, node * 12, nodes, node * 6);
        includeBox(nodes, node * 12 + 6, nodes, node * 6);
        continue;
      }
      for (let at = this.#startOf(node), end = this.#startOf(node + 1); at < end; at++) {
        includeBox(boxes, order[at] * 6, nodes, node * 6);
      }
    }
  }

  /** Adds those of a node's children, or of a leaf's boxes, that the query reaches. */
  open(node: number, query: Query, candidates: Candidates): void {
    if (node < this.#leaves) {
      for (let child = 2 * node; child <= 2 * node + 1; child++) {
        if (query.meets(this.#nodes, child * 6)) candidates.add(child, query.lastNearness);
      }
      return;
    }
    for (let at = this.#startOf(node), end = this.#startOf(node + 1); at < end; at++) {
      if (query.meets(this.boxes, this.#order[at] * 6)) candidates.add(~this.#order[at], query.lastNearness);
    }
  }

  #startOf(leaf: number): number {
    return Math.floor((leaf - this.#leaves) * (this.#order.length / this.#leaves));
  }
}
