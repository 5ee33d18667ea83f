import type { Allocator } from '../../wasm/allocator.js';
import { LOCAL_SIZE, ROTATION, TRANSLATION } from '../../wasm/layouts/animation.js';
import * as layout from '../../wasm/layouts/poses.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { animationKernels } from '../../wasm/modules/animation.js';
import { countProperties, coverageOf, everyProperty, tabulate } from '../clips/properties.js';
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
  PLACE,
  poseIndexOf,
  REFERENCE,
  ROLE,
  SOURCE,
  TIME,
  TRACK,
  WEIGHT,
} from './blend.js';
import { Masks } from './mask.js';

/** The working space of one depth of nesting. */
interface Level {
  /** The values of the layer in hand. */
  readonly values: number;
  /** What an additive layer is measured from, or what lies beneath a track. */
  readonly start: number;
  /** The record of the blend so far. */
  readonly mix: number;
}

/** Samples and blends one model's clips in one memory. */
export class Mixer {
  readonly #rig: Rig;
  readonly #memory: KernelMemory;
  readonly #allocator: Allocator;
  readonly #kernels: ReturnType<typeof animationKernels.on>;
  readonly #clips: StoredClips;
  readonly #masks: Masks;
  readonly #rest: number;
  readonly #poseBytes: number;
  readonly #record: number;
  /** Two coverages, made with the first level: of no property, and of them all. */
  #nothing = 0;
  #everything = 0;
  readonly #levels: Level[] = [];

  constructor(rig: Rig, memory: KernelMemory, allocator: Allocator) {
    this.#rig = rig;
    this.#memory = memory;
    this.#allocator = allocator;
    this.#kernels = animationKernels.on(memory);
    this.#clips = new StoredClips(rig, allocator);
    this.#masks = new Masks(rig.tree, memory, allocator);
    this.#rest = allocator.store(rig.rest);
    this.#poseBytes = rig.rest.byteLength;
    this.#record = allocator.store(new Uint8Array(layout.MIXER_BYTES));
  }

  /** Writes the values of a blend to the pointer `out`. */
  mix(blend: Blend, out: number): void {
    const { numbers, length } = blend;
    const isAlone =
      length === FIELDS || (length > FIELDS && numbers[END] === FIELDS && numbers[FIELDS + ROLE] === PLACE);
    const isPlain = isAlone && numbers[ROLE] === AVERAGE && numbers[SOURCE] !== GROUP;
    if (isPlain && numbers[WEIGHT] >= 1 && numbers[MASK_SIZE] < 0) {
      this.#load(blend, 0, 0, false, out);
      for (let record = FIELDS; record < length; record = numbers[record + END] | 0) this.#place(blend, record, out);
    } else {
      this.#mixGroup(blend, 0, length, 0, false, this.#rest, out);
    }
  }

  #place({ numbers }: Blend, record: number, out: number): void {
    const { float64 } = this.#memory;
    const local = (out >>> 3) + (numbers[record + SOURCE] | 0) * LOCAL_SIZE;
    for (let at = 0; at < 3; at++) float64[local + TRANSLATION + at] = numbers[record + FIELDS + at];
    for (let at = 0; at < 4; at++) float64[local + ROTATION + at] = numbers[record + FIELDS + 3 + at];
  }

  /**
   * Blends the layers from `first` to `end` over `beneath`, which `out` holds already unless it is the rest pose.
   * `atStart` takes every clip at its start. Gives the coverage of what they set.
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
    const { values: spare, start, mix } = this.#levels[depth] ?? this.#addLevel();
    this.#average(blend, first, end, depth, atStart, beneath, out);
    for (let pass = 0; pass < 2; pass++) {
      for (let record = first; record < end; record = numbers[record + END] | 0) {
        const role = numbers[record + ROLE];
        if (role === AVERAGE || (role === ADD) !== (pass === 1) || numbers[record + WEIGHT] === 0) continue;
        if (role === PLACE) {
          this.#place(blend, record, out);
          continue;
        }
        const reference = numbers[record + REFERENCE] | 0;
        if (role === ADD && reference === OWN_START && atStart) continue;

        const values = role === OVERLAY ? this.#roomFor(blend, record, spare) : spare;
        let coverage: number;
        if (role === TRACK) {
          this.#copy(out, start);
          coverage = this.#mixGroup(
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
          coverage = this.#load(blend, record, depth, atStart, values);
        }
        const mask = this.#weigh(blend, record);
        if (role === OVERLAY) kernels.overlay(this.#record, out, values, coverage, mask);
        else if (role === ADD) kernels.addChange(this.#record, out, start, values, coverage, mask);
        if (depth > 0) kernels.cover(this.#record, mix, coverage, mask);
      }
    }
    return mix + layout.MIX_COVERAGE;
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
    const { values: spare, mix } = this.#levels[depth];
    let count = 0;
    for (let record = first; record < end; record = numbers[record + END] | 0) {
      if (numbers[record + ROLE] !== AVERAGE || numbers[record + WEIGHT] === 0) continue;
      // The first layer is the mean so far, and is the rest pose wherever it sets nothing.
      const isMean = count === 0 && beneath === this.#rest && numbers[record + MASK_SIZE] < 0;
      if (count++ === 0 && !isMean) this.#beginEmpty(mix, beneath, out);
      const values = isMean ? out : this.#roomFor(blend, record, spare);
      const coverage = this.#load(blend, record, depth, atStart, values);
      const mask = this.#weigh(blend, record);
      if (isMean) kernels.beginMean(this.#record, mix, coverage);
      else kernels.addToMean(this.#record, mix, out, values, coverage, mask);
    }
    if (count === 0) this.#beginEmpty(mix, beneath, out);
    else kernels.endMean(this.#record, mix, out, beneath);
  }

  #beginEmpty(mix: number, beneath: number, out: number): void {
    if (beneath === this.#rest) this.#copy(beneath, out);
    this.#memory.float64[(this.#record + layout.MIXER_WEIGHT) >>> 3] = 0;
    this.#kernels.beginMean(this.#record, mix, this.#nothing);
  }

  /** Writes a layer's own values, and gives its coverage. */
  #load(blend: Blend, record: number, depth: number, atStart: boolean, out: number): number {
    const { numbers } = blend;
    const source = numbers[record + SOURCE] | 0;
    if (source >= 0) {
      const { keys, coverage } = this.#clips.get(source);
      this.#memory.float64[(this.#record + layout.MIXER_TIME) >>> 3] = atStart ? 0 : numbers[record + TIME];
      this.#kernels.sampleClip(keys, this.#record, this.#rest, this.#poseBytes, out);
      return coverage;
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
    return this.#everything;
  }

  /** Where to load a layer that is only read: into its clip's own pose, if it has one, or else at `spare`. */
  #roomFor({ numbers }: Blend, record: number, spare: number): number {
    const source = numbers[record + SOURCE] | 0;
    return (source >= 0 && this.#clips.get(source).pose) || spare;
  }

  #loadPose({ poses }: Blend, source: number, out: number): void {
    this.#memory.float64.set(poses[poseIndexOf(source)] as Float64Array, out >>> 3);
  }

  /** Tells the kernels a layer's weight, and gives its mask. */
  #weigh(blend: Blend, record: number): number {
    this.#memory.float64[(this.#record + layout.MIXER_WEIGHT) >>> 3] = blend.numbers[record + WEIGHT];
    return this.#masks.of(blend, record);
  }

  #copy(from: number, to: number): void {
    this.#memory.uint8.copyWithin(to, from, from + this.#poseBytes);
  }

  #addLevel(): Level {
    const rig = this.#rig;
    const allocator = this.#allocator;
    const nothing = coverageOf(rig, []);
    if (this.#levels.length === 0) {
      const every = everyProperty(rig);
      const properties = allocator.store(tabulate(rig, every));
      this.#nothing = allocator.store(nothing);
      this.#everything = allocator.store(coverageOf(rig, every));
      this.#memory.uint32[(this.#record + layout.MIXER_PROPERTIES) >>> 2] = properties;
      this.#memory.uint32[(this.#record + layout.MIXER_COVERAGE_BYTES) >>> 2] = nothing.byteLength;
      this.#memory.uint32[(this.#record + layout.MIXER_KIND_BYTES) >>> 2] = this.#masks.wordBytes;
    }
    const level = {
      values: allocator.allocate(this.#poseBytes),
      start: allocator.allocate(this.#poseBytes),
      mix: allocator.allocate(layout.MIX_COVERAGE + nothing.byteLength + countProperties(rig) * 8),
    };
    this.#levels.push(level);
    return level;
  }
}

/** Where a group's own layers begin. */
function layersOf({ numbers }: Blend, record: number): number {
  return record + FIELDS + 2 * Math.max(0, numbers[record + MASK_SIZE] | 0);
}
