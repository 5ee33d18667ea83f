import type { Quat } from '../types/index.js';
import type { Joint } from './puppet.js';
import { setUnit } from './rotations.js';

/** The turns of some joints, kept for every key of a clip. */
export class Turns {
  readonly #turns: readonly Quat[];
  readonly #values: Float32Array;

  constructor(joints: readonly Joint[], keys: number) {
    this.#turns = joints.map(({ turn }) => turn);
    this.#values = new Float32Array(joints.length * keys * 4);
  }

  store(key: number): void {
    const values = this.#values;
    let at = key * this.#turns.length * 4;
    for (const turn of this.#turns) {
      values[at] = turn[0];
      values[at + 1] = turn[1];
      values[at + 2] = turn[2];
      values[at + 3] = turn[3];
      at += 4;
    }
  }

  load(key: number): void {
    const values = this.#values;
    let at = key * this.#turns.length * 4;
    for (const turn of this.#turns) {
      setUnit(turn, values[at], values[at + 1], values[at + 2], values[at + 3]);
      at += 4;
    }
  }
}
