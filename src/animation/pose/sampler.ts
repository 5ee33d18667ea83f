import { quat } from '../../math/index.js';
import { LOCAL_SIZE, ROTATION, SCALE, TRANSLATION } from '../../wasm/layouts/animation.js';
import { valueSize } from '../model/clips.js';
import type { ClipChannel, ModelClip } from '../model/model-types.js';
import { type Rig, unitRotation } from '../model/rig.js';
import { slerpAt } from './slerp.js';

/** A run of a pose's values that one channel sets. */
export interface Property {
  readonly node: number;
  readonly at: number;
  readonly size: number;
  readonly isRotation: boolean;
}

interface Track extends Property {
  readonly interpolation: ClipChannel['interpolation'];
  readonly values: Float64Array;
}

/** Tracks that have the same key times, so that one search serves them all. */
interface Timeline {
  readonly times: Float32Array;
  readonly tracks: Track[];
}

/** A clip made ready to play. Exporters key every property of every joint, and most never change. */
export class Sampler {
  readonly duration: number;
  /** All that the clip sets, changing or not. */
  readonly properties: Property[] = [];
  readonly #rest: Float64Array;
  readonly #timelines: Timeline[] = [];
  /** The values that never change, but are not the rest pose's. */
  readonly #fixedAt: Int32Array;
  readonly #fixed: Float64Array;

  constructor(rig: Rig, clip: ModelClip) {
    this.duration = clip.duration;
    this.#rest = rig.rest;
    const fixedAt: number[] = [];
    const fixed: number[] = [];
    const timelines = new Map<string, Timeline>();
    // Of two channels for one property, the last has it.
    for (const [at, channel] of new Map(clip.channels.map((channel) => [locate(rig, channel), channel]))) {
      const { node, path, interpolation, times } = channel;
      const size = valueSize(rig.model.nodes[node], path);
      const isRotation = path === 'rotation';
      const values = readValues(channel);
      this.properties.push({ node, at, size, isRotation });

      if (interpolation !== 'cubic' && values.every((value, index) => value === values[index % size])) {
        for (let index = 0; index < size; index++) {
          if (values[index] === rig.rest[at + index]) continue;
          fixedAt.push(at + index);
          fixed.push(values[index]);
        }
        continue;
      }
      const key = `${times.length} ${times[0]} ${times[times.length - 1]}`;
      let timeline = timelines.get(key);
      if (!timeline || (timeline.times !== times && timeline.times.some((time, index) => time !== times[index]))) {
        timeline = { times, tracks: [] };
        timelines.set(key, timeline);
        this.#timelines.push(timeline);
      }
      timeline.tracks.push({ node, at, size, isRotation, interpolation, values });
    }
    this.#fixedAt = Int32Array.from(fixedAt);
    this.#fixed = Float64Array.from(fixed);
  }

  /** Writes the rest pose, and over it the clip's values at `time`. Outside its keys, a track holds still. */
  sample(time: number, out: Float64Array): void {
    out.set(this.#rest);
    const fixedAt = this.#fixedAt;
    const fixed = this.#fixed;
    for (let index = 0; index < fixed.length; index++) out[fixedAt[index]] = fixed[index];

    for (const { times, tracks } of this.#timelines) {
      const key = findKey(times, time);
      const span = key + 1 < times.length && time > times[key] ? times[key + 1] - times[key] : 0;
      const t = span > 0 ? (time - times[key]) / span : 0;
      for (const track of tracks) {
        const { at, size, values, interpolation } = track;
        const first = key * size;
        if (interpolation === 'cubic') {
          sampleCubic(track, key, t, span, out);
        } else if (t === 0 || interpolation === 'step') {
          for (let index = 0; index < size; index++) out[at + index] = values[first + index];
        } else if (track.isRotation) {
          slerpAt(values, first, values, first + 4, t, out, at);
        } else {
          for (let index = 0; index < size; index++) {
            out[at + index] = values[first + index] + (values[first + size + index] - values[first + index]) * t;
          }
        }
      }
    }
  }
}

function locate(rig: Rig, { node, path }: ClipChannel): number {
  if (path === 'weights') return rig.weightsAt[node];
  return node * LOCAL_SIZE + (path === 'translation' ? TRANSLATION : path === 'rotation' ? ROTATION : SCALE);
}

function readValues({ path, interpolation, values }: ClipChannel): Float64Array {
  const copy = new Float64Array(values);
  if (path === 'rotation' && interpolation !== 'cubic') {
    for (let at = 0; at < copy.length; at += 4) copy.set(unitRotation(quat.load(copy, at)), at);
  }
  return copy;
}

/** The last key at or before `time`, or else the first. */
function findKey(times: Float32Array, time: number): number {
  // Keys are floats: without this, the time 0.1 would fall short of a key at 0.1.
  const rounded = Math.fround(time);
  let low = 0;
  let high = times.length;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (times[middle] <= rounded) low = middle;
    else high = middle;
  }
  return low;
}

/** Hermite's curve. A key holds its tangent in, its value and its tangent out; tangents are per second. */
function sampleCubic({ at, size, values, isRotation }: Track, key: number, t: number, span: number, out: Float64Array) {
  const value = (key * 3 + 1) * size;
  const s = 1 - t;
  for (let index = 0; index < size; index++) {
    const from = value + index;
    out[at + index] =
      t === 0
        ? values[from]
        : s * s * ((1 + 2 * t) * values[from] + t * span * values[from + size]) +
          t * t * ((1 + 2 * s) * values[from + 3 * size] - s * span * values[from + 2 * size]);
  }
  if (!isRotation) return;
  const length = Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2);
  if (length === 0) {
    // Half way from q to −q, which are the same turn.
    out.set(unitRotation(quat.load(values, value)), at);
  } else {
    for (let index = at; index < at + 4; index++) out[index] /= length;
  }
}
