/** Numbered things that a query comes near, to be taken nearest first: a hit on one often spares all the rest. */
export class Candidates {
  // A binary heap. The arrays never shrink, so that a query allocates nothing.
  readonly #items: number[] = [];
  readonly #nearnesses: number[] = [0.5];
  #count = 0;

  clear(): void {
    this.#count = 0;
  }

  /** It is kept short, so that it is inlined, and `nearness` is not allocated. */
  add(item: number, nearness: number): void {
    this.#nearnesses[this.#count] = nearness;
    this.#raiseLast(item);
  }

  #raiseLast(item: number): void {
    const items = this.#items;
    const nearnesses = this.#nearnesses;
    let at = this.#count++;
    const nearness = nearnesses[at];
    for (; at > 0 && nearnesses[(at - 1) >>> 1] > nearness; at = (at - 1) >>> 1) {
      items[at] = items[(at - 1) >>> 1];
      nearnesses[at] = nearnesses[(at - 1) >>> 1];
    }
    items[at] = item;
    nearnesses[at] = nearness;
  }

  /** The nearness of the one that `take` would give, or infinity if none is left. */
  get nearest(): number {
    return this.#count > 0 ? this.#nearnesses[0] : Infinity;
  }

  take(): number {
    const items = this.#items;
    const nearnesses = this.#nearnesses;
    const taken = items[0];
    const last = --this.#count;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && nearnesses[child + 1] < nearnesses[child]) child++;
      if (nearnesses[child] >= nearnesses[last]) break;
      items[at] = items[child];
      nearnesses[at] = nearnesses[child];
    }
    items[at] = items[last];
    nearnesses[at] = nearnesses[last];
    return taken;
  }

  /** Takes them all, in the order of their numbers. */
  drain(): { item: number; nearness: number }[] {
    const all = this.#items.slice(0, this.#count).map((item, at) => ({ item, nearness: this.#nearnesses[at] }));
    this.clear();
    return all.sort((a, b) => a.item - b.item);
  }
}
