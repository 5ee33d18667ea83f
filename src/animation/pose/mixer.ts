import type { Allocator } from '../../wasm/allocator.js';
import { LAYER_BYTES, LAYER_TIME, LAYER_WEIGHT, LIST_PROPERTIES } from '../../wasm/layouts/poses.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { animationKernels } from '../../wasm/modules/animation.js';
import { listEveryProperty, mostListBytes } from '../clips/properties.js';
import { StoredClips } from '../clips/stored-clips.js';
import type { Rig } from '../model/rig.js';
import {
  ADD,
  AVERAGE,
  type Blend,
  END,
  FIELDS,
  GROUP,
  MASK_SIZE,
  OVERLAY,
  OWN_START,
  poseIndexOf,
  REFERENCE,
  ROLE,
  SOURCE,
  TIME,
  TRACK,
  WEIGHT,
} from './blend.js';
import { MaskShares } from './mask.js';

/** The working space of one depth of nesting. */
interface Level {
  /** The values of the layer in hand. */
  readonly values: number;
  /** What an additive layer is measured from, or what lies beneath a track. */
  readonly start: number;
  /** Each property's weight so far, and the list of those that have any. */
  readonly totals: number;
  readonly seen: number;
}

/** Samples and blends one model's clips in one memory. */
export class Mixer {
  readonly #rig: Rig;
  readonly #memory: KernelMemory;
  readonly #allocator: Allocator;
  readonly #kernels: ReturnType<typeof animationKernels.on>;
  readonly #clips: StoredClips;
  readonly #masks: MaskShares;
  readonly #rest: number;
  readonly #poseBytes: number;
  readonly #layer: number;
  readonly #noProperty: number;
  #everyProperty = 0;
  readonly #levels: Level[] = [];

  constructor(rig: Rig, memory: KernelMemory, allocator: Allocator) {
    this.#rig = rig;
    this.#memory = memory;
    this.#allocator = allocator;
    this.#kernels = animationKernels.on(memory);
    this.#clips = new StoredClips(rig, allocator);
    this.#masks = new MaskShares(rig.tree, memory, allocator);
    this.#rest = allocator.store(rig.rest);
    this.#poseBytes = rig.rest.byteLength;
    this.#layer = allocator.allocate(LAYER_BYTES);
    this.#noProperty = allocator.store(new Uint8Array(LIST_PROPERTIES));
  }

  /** Writes the values of a blend to the pointer `out`. */
  mix(blend: Blend, out: number): void {
    const { numbers, length } = blend;
    const isWhole = length === FIELDS && numbers[ROLE] === AVERAGE && numbers[WEIGHT] >= 1 && numbers[MASK_SIZE] < 0;
    if (isWhole) this.#load(blend, 0, 0, false, out);
    else this.#mixGroup(blend, 0, length, 0, false, this.#rest, out);
  }

  /**
   * Blends the layers from `first` to `end` over `beneath`, which `out` holds already unless it is the rest pose.
   * `atStart` takes every clip at its start. Gives the list of what they set.
   */
  #mixGroup(
    blend: Blend,
    first: number,
    end: number,
    depth: number,
    atStart: boolean,
    beneath: number,
    out: number,
  ): number {
    const { numbers } = blend;
    const kernels = this.#kernels;
    const { values, start, totals, seen } = this.#level(depth);
    this.#average(blend, first, end, depth, atStart, beneath, out);
    for (let pass = 0; pass < 2; pass++) {
      for (let record = first; record < end; record = numbers[record + END] | 0) {
        const role = numbers[record + ROLE];
        if (role === AVERAGE || (role === ADD) !== (pass === 1) || numbers[record + WEIGHT] === 0) continue;
        const reference = numbers[record + REFERENCE] | 0;
        if (role === ADD && reference === OWN_START && atStart) continue;

        let properties: number;
        if (role === TRACK) {
          this.#copy(out, start);
          properties = this.#mixGroup(
            blend,
            layersOf(blend, record),
            numbers[record + END] | 0,
            depth + 1,
            atStart,
            start,
            out,
          );
        } else {
          if (role === ADD && reference === OWN_START) this.#load(blend, record, depth, true, start);
          else if (role === ADD) this.#loadPose(blend, reference, start);
          properties = this.#load(blend, record, depth, atStart, values);
        }
        const shares = this.#weigh(blend, record);
        if (role === OVERLAY) kernels.overlay(out, values, properties, this.#layer, shares);
        else if (role === ADD) kernels.addChange(out, start, values, properties, this.#layer, shares);
        if (depth > 0) kernels.noteProperties(properties, shares, totals, seen);
      }
    }
    return seen;
  }

  /** A running mean of the layers that set each property. What is beneath makes up a total below one. */
  #average(
    blend: Blend,
    first: number,
    end: number,
    depth: number,
    atStart: boolean,
    beneath: number,
    out: number,
  ): void {
    const { numbers } = blend;
    const kernels = this.#kernels;
    const { values, totals, seen } = this.#levels[depth];
    let count = 0;
    for (let record = first; record < end; record = numbers[record + END] | 0) {
      if (numbers[record + ROLE] !== AVERAGE || numbers[record + WEIGHT] === 0) continue;
      // The first layer is the mean so far, and is the rest pose wherever it sets nothing.
      const isMean = count === 0 && beneath === this.#rest && numbers[record + MASK_SIZE] < 0;
      if (count++ === 0 && !isMean) this.#beginEmpty(depth, beneath, out);
      const properties = this.#load(blend, record, depth, atStart, isMean ? out : values);
      const shares = this.#weigh(blend, record);
      if (isMean) kernels.beginMean(properties, this.#layer, this.#poseBytes, totals, seen);
      else kernels.addToMean(out, values, properties, this.#layer, shares, totals, seen);
    }
    if (count === 0) this.#beginEmpty(depth, beneath, out);
    else kernels.endMean(out, beneath, totals, seen);
  }

  #beginEmpty(depth: number, beneath: number, out: number): void {
    const { totals, seen } = this.#levels[depth];
    if (beneath === this.#rest) this.#copy(beneath, out);
    this.#kernels.beginMean(this.#noProperty, this.#layer, this.#poseBytes, totals, seen);
  }

  /** Writes a layer's own values, and gives the list of those that it sets. */
  #load(blend: Blend, record: number, depth: number, atStart: boolean, out: number): number {
    const { numbers } = blend;
    const source = numbers[record + SOURCE] | 0;
    if (source >= 0) {
      const { keys, properties } = this.#clips.get(source);
      this.#memory.float64[(this.#layer + LAYER_TIME) >>> 3] = atStart ? 0 : numbers[record + TIME];
      this.#kernels.sampleClip(keys, this.#layer, this.#rest, this.#poseBytes, out);
      return properties;
    }
    if (source === GROUP) {
      return this.#mixGroup(
        blend,
        layersOf(blend, record),
        numbers[record + END] | 0,
        depth + 1,
        atStart,
        this.#rest,
        out,
      );
    }
    if (atStart) this.#copy(this.#rest, out);
    else this.#loadPose(blend, source, out);
    this.#everyProperty ||= this.#allocator.store(listEveryProperty(this.#rig));
    return this.#everyProperty;
  }

  #loadPose({ poses }: Blend, source: number, out: number): void {
    this.#memory.float64.set(poses[poseIndexOf(source)] as Float64Array, out >>> 3);
  }

  /** Tells the kernels a layer's weight, and gives its mask's shares. */
  #weigh(blend: Blend, record: number): number {
    this.#memory.float64[(this.#layer + LAYER_WEIGHT) >>> 3] = blend.numbers[record + WEIGHT];
    return this.#masks.of(blend, record);
  }

  #copy(from: number, to: number): void {
    this.#memory.uint8.copyWithin(to, from, from + this.#poseBytes);
  }

  #level(depth: number): Level {
    while (this.#levels.length <= depth) {
      const allocator = this.#allocator;
      this.#levels.push({
        values: allocator.allocate(this.#poseBytes),
        start: allocator.allocate(this.#poseBytes),
        totals: allocator.allocate(this.#poseBytes),
        seen: allocator.allocate(mostListBytes(this.#rig)),
      });
    }
    return this.#levels[depth];
  }
}

/** Where a group's own layers begin. */
function layersOf({ numbers }: Blend, record: number): number {
  return record + FIELDS + 2 * Math.max(0, numbers[record + MASK_SIZE] | 0);
}
