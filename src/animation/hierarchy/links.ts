import { withRoom } from './grow.js';

/** The slot of the world, from which the roots hang. It is nobody's child, so it also stands for no child or sibling. */
export const WORLD = 0;

const PARENT = 0;
const FIRST_CHILD = 1;
const LAST_CHILD = 2;
const PREVIOUS = 3;
const NEXT = 4;
const LINKS_SIZE = 5;

/** Who hangs from whom, among slots that are used again once freed. Every walk is a loop, so any depth will do. */
export class Links {
  #links = new Int32Array(LINKS_SIZE);
  #slotCount = 1;
  readonly #free: number[] = [];
  /** For each slot, the number of the last search that passed it. */
  #visits = new Float64Array(1);
  #searches = 0;

  /** A slot with no children, the last under `parent`. */
  add(parent: number): number {
    const slot = this.#free.pop() ?? this.#slotCount++;
    this.#links = withRoom(this.#links, this.#slotCount * LINKS_SIZE);
    this.#visits = withRoom(this.#visits, this.#slotCount);
    this.#links[slot * LINKS_SIZE + FIRST_CHILD] = WORLD;
    this.#links[slot * LINKS_SIZE + LAST_CHILD] = WORLD;
    this.#attach(slot, parent);
    return slot;
  }

  /** Frees `top` and all below it, and gives their slots, parents first. */
  remove(top: number): number[] {
    const slots = [];
    for (let slot = top; slot !== WORLD; slot = this.next(slot, top)) {
      slots.push(slot);
      this.#free.push(slot);
    }
    this.#detach(top);
    return slots;
  }

  move(slot: number, parent: number): void {
    this.#detach(slot);
    this.#attach(slot, parent);
  }

  parent(slot: number): number {
    return this.#links[slot * LINKS_SIZE + PARENT];
  }

  children(slot: number): number[] {
    const links = this.#links;
    const children = [];
    for (
      let child = links[slot * LINKS_SIZE + FIRST_CHILD];
      child !== WORLD;
      child = links[child * LINKS_SIZE + NEXT]
    ) {
      children.push(child);
    }
    return children;
  }

  /** The slot after this one in a walk of `top` and all below it, parents first; `WORLD` at the end. */
  next(slot: number, top: number): number {
    return this.#links[slot * LINKS_SIZE + FIRST_CHILD] || this.skip(slot, top);
  }

  /** As `next`, but it passes over what is below `start`. */
  skip(start: number, top: number): number {
    for (let slot = start; slot !== top; slot = this.parent(slot)) {
      const sibling = this.#links[slot * LINKS_SIZE + NEXT];
      if (sibling !== WORLD) return sibling;
    }
    return WORLD;
  }

  /** Whether `slot` is `top` or is below it. */
  holds(top: number, slot: number): boolean {
    // The way up to `top` is shorter than the walk of all below it, so the first to end decides. With either alone,
    // linking a long chain from one of its ends would take quadratic time.
    let up = slot;
    for (let down = top; up !== WORLD && down !== WORLD; down = this.next(down, top)) {
      if (up === top) return true;
      up = this.parent(up);
    }
    return false;
  }

  /** The lowest slot that holds both. They climb in turn, so the cost is that of the way between them. */
  commonAncestor(one: number, other: number): number {
    const search = ++this.#searches;
    let slot = one;
    let waiting = other;
    while (slot !== WORLD || waiting !== WORLD) {
      if (slot !== WORLD && this.#visits[slot] === search) return slot;
      this.#visits[slot] = search;
      const above = this.parent(slot);
      slot = waiting;
      waiting = above;
    }
    return WORLD;
  }

  #attach(slot: number, parent: number): void {
    this.#links[slot * LINKS_SIZE + PARENT] = parent;
    this.#join(parent, this.#links[parent * LINKS_SIZE + LAST_CHILD], slot);
    this.#join(parent, slot, WORLD);
  }

  #detach(slot: number): void {
    const at = slot * LINKS_SIZE;
    this.#join(this.parent(slot), this.#links[at + PREVIOUS], this.#links[at + NEXT]);
  }

  /** Makes two of `parent`'s children neighbours. `WORLD` for either makes the other an end of the list. */
  #join(parent: number, previous: number, next: number): void {
    this.#links[previous === WORLD ? parent * LINKS_SIZE + FIRST_CHILD : previous * LINKS_SIZE + NEXT] = next;
    this.#links[next === WORLD ? parent * LINKS_SIZE + LAST_CHILD : next * LINKS_SIZE + PREVIOUS] = previous;
  }
}
