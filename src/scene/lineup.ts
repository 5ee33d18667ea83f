import { Tree } from '../mesh/tree.js';
import type { BoxOrder } from './box-order.js';
import { BoxTree } from './box-tree.js';
import type { Snapshot } from './snapshot.js';

/** The entries at one tick, or on their way from one tick to the next, in the order of adding. */
export class Lineup {
  readonly earlier: readonly Snapshot[];
  /** At a tick, it is the same list. */
  readonly later: readonly Snapshot[];
  readonly #boxTree = new BoxTree();
  readonly #boxOrder: BoxOrder;
  readonly #trees = new Set<Tree>();
  /** `Tree.refits` when the boxes were last known to hold, or −1. */
  #refits = -1;

  constructor(earlier: readonly Snapshot[], later: readonly Snapshot[], boxOrder: BoxOrder) {
    this.earlier = earlier;
    this.later = later;
    this.#boxOrder = boxOrder;
  }

  /** Call it when the lists have changed. */
  touch(): void {
    this.#refits = -1;
    if (this.#trees.size > 0) this.#trees.clear();
  }

  /** It is fitted when a query first needs it, and again when a placed `Bvh` has been refitted. */
  get boxTree(): BoxTree {
    if (this.#refits !== Tree.refits) {
      if (this.#isStale()) this.#fit();
      this.#refits = Tree.refits;
    }
    return this.#boxTree;
  }

  #isStale(): boolean {
    for (const { lastRefit } of this.#trees) if (lastRefit > this.#refits) return true;
    return this.#refits < 0;
  }

  #fit(): void {
    const { earlier, later } = this;
    const boxTree = this.#boxTree;
    boxTree.resize(earlier.length);
    for (let index = 0; index < earlier.length; index++) {
      earlier[index].enclose(later[index], boxTree.boxes, index * 6);
      const { tree } = earlier[index].entry;
      if (tree) this.#trees.add(tree);
    }
    boxTree.fit(this.#boxOrder);
  }
}
