import { mat4 } from '../../math/index.js';
import type { Mat4 } from '../../types/index.js';
import { LOCAL_SIZE } from '../../wasm/layouts/animation.js';
import { blankParts, readParts, writeParts } from '../pose/local-transforms.js';
import { withRoom } from './grow.js';
import { type Links, WORLD } from './links.js';

/** The slot's world matrix is out of date. If one is stale, so is every slot below it. */
const STALE = 1;
/** The slot is in the list of those that have changed. */
const LISTED = 2;

const NO_TRANSFORM = /* @__PURE__ */ blankParts();
const parts = /* @__PURE__ */ blankParts();
const step = /* @__PURE__ */ mat4.identity();

/** Each slot's local transform, and its world matrix, which is derived when it is asked for and then kept. */
export class Transforms {
  /** Call `touch` after writing to it. */
  locals = new Float64Array(LOCAL_SIZE);
  #worlds = new Float64Array(mat4.identity());
  #flags = new Uint8Array(1);
  /** Room for every slot in each: a way up the tree, and the slots that have changed. */
  #path = new Int32Array(1);
  #changed = new Int32Array(1);
  #changedCount = 0;
  readonly #links: Links;

  constructor(links: Links) {
    this.#links = links;
  }

  /** Gives a new slot the transform that does nothing. */
  add(slot: number): void {
    const count = slot + 1;
    this.locals = withRoom(this.locals, count * LOCAL_SIZE);
    this.#worlds = withRoom(this.#worlds, count * 16);
    this.#flags = withRoom(this.#flags, count);
    this.#path = withRoom(this.#path, count);
    this.#changed = withRoom(this.#changed, count);
    writeParts(this.locals, slot, NO_TRANSFORM);
    this.#markStale(slot);
  }

  /** Marks `top` and all below it as changed. It stops at what is stale already, so it costs no more than mending. */
  touch(top: number): void {
    const links = this.#links;
    for (let slot = top; slot !== WORLD; ) {
      if (this.#flags[slot] & STALE) {
        slot = links.skip(slot, top);
      } else {
        this.#markStale(slot);
        slot = links.next(slot, top);
      }
    }
  }

  /** The slots that were added or touched since the last call, freed ones too. The next change overwrites them. */
  takeChanged(): Int32Array {
    const changed = this.#changed.subarray(0, this.#changedCount);
    for (let index = 0; index < changed.length; index++) this.#flags[changed[index]] &= ~LISTED;
    this.#changedCount = 0;
    return changed;
  }

  localMatrix(slot: number, out?: Mat4): Mat4 {
    return mat4.compose(readParts(this.locals, slot, parts), out);
  }

  worldMatrix(slot: number, out?: Mat4): Mat4 {
    let above = slot;
    let count = 0;
    for (; this.#flags[above] & STALE; above = this.#links.parent(above)) this.#path[count++] = above;
    const world = mat4.load(this.#worlds, above * 16, out);
    while (count > 0) {
      const below = this.#path[--count];
      mat4.store(mat4.multiply(world, this.localMatrix(below, step), world), this.#worlds, below * 16);
      this.#flags[below] &= ~STALE;
    }
    return world;
  }

  /** From `start`'s space to that of `ancestor`, which holds it. */
  matrixUpTo(start: number, ancestor: number, out: Mat4): Mat4 {
    if (ancestor === WORLD) return this.worldMatrix(start, out);
    mat4.identity(out);
    for (let slot = start; slot !== ancestor; slot = this.#links.parent(slot)) {
      mat4.multiply(this.localMatrix(slot, step), out, out);
    }
    return out;
  }

  #markStale(slot: number): void {
    if (!(this.#flags[slot] & LISTED)) this.#changed[this.#changedCount++] = slot;
    this.#flags[slot] = STALE | LISTED;
  }
}
