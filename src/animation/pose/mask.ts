import type { Allocator } from '../../wasm/allocator.js';
import { COVERAGE_BYTES, MASK_SOME, MASK_WHOLE } from '../../wasm/layouts/poses.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { kindLength } from '../clips/properties.js';
import type { Tree } from '../model/tree.js';
import { type Blend, FIELDS, MASK_SIZE } from './blend.js';

/** A layer's mask, spread to a share for each node. A crowd mostly has one mask, so the last is kept. */
export class Masks {
  /** The size of a mask's words, which its shares follow. */
  readonly wordBytes: number;
  readonly #steps: Int32Array;
  readonly #memory: KernelMemory;
  readonly #allocator: Allocator;
  #mask = 0;
  readonly #last: number[] = [0.5];
  #lastLength = -1;

  constructor({ steps }: Tree, memory: KernelMemory, allocator: Allocator) {
    this.wordBytes = (kindLength(steps.length / 2) / 32) * COVERAGE_BYTES;
    this.#steps = steps;
    this.#memory = memory;
    this.#allocator = allocator;
  }

  /** Where it lies until the next call, or 0 for a layer with no mask. */
  of({ numbers }: Blend, record: number): number {
    const length = 2 * (numbers[record + MASK_SIZE] | 0);
    if (length < 0) return 0;
    let same = 0;
    while (same < length && length === this.#lastLength && this.#last[same] === numbers[record + FIELDS + same]) same++;
    if (same < length || length !== this.#lastLength) this.#spread(numbers, record + FIELDS, length);
    return this.#mask;
  }

  #spread(numbers: readonly number[], first: number, length: number): void {
    const steps = this.#steps;
    this.#mask ||= this.#allocator.allocate(this.wordBytes + steps.length * 4);
    const { float64, uint32 } = this.#memory;
    const shares = (this.#mask + this.wordBytes) >>> 3;
    for (let at = this.#mask >>> 2; at < shares * 2; at++) uint32[at] = 0;
    for (let node = 0; node < steps.length / 2; node++) float64[shares + node] = -1;
    for (let at = 0; at < length; at++) this.#last[at] = numbers[first + at];
    for (let at = first; at < first + length; at += 2) float64[shares + (numbers[at] | 0)] = numbers[at + 1];
    for (let step = 0; step < steps.length; step += 2) {
      const node = steps[step];
      const parent = steps[step + 1];
      if (float64[shares + node] < 0) float64[shares + node] = parent < 0 ? 0 : float64[shares + parent];
      const words = this.#mask + (node >> 5) * COVERAGE_BYTES;
      if (float64[shares + node] > 0) uint32[(words + MASK_SOME) >>> 2] |= 1 << node;
      if (float64[shares + node] === 1) uint32[(words + MASK_WHOLE) >>> 2] |= 1 << node;
    }
    this.#lastLength = length;
  }
}
