// Most of a large crowd plays one clip each, and no query comes near it. A box that holds the whole clip spares such a
// character the working out of its pose.
import { sortTracks } from '../animation/clips/timelines.js';
import type { Runtime } from '../animation/instance/runtime.js';
import { InstanceState } from '../animation/instance/state.js';
import type { PlacedPose } from '../animation/matrices/placed-pose.js';
import { ADD, AVERAGE, Blend, FIELDS, MASK_SIZE, ROLE, SOURCE, TIME, WEIGHT } from '../animation/pose/blend.js';
import { Pose } from '../animation/pose/pose.js';
import { blankBox } from './boxes.js';
import type { PoseLimits, Reach } from './pose-limits.js';

/** What holds a model at every moment of a clip, with linear skinning, in its own space. */
export interface Envelope extends Reach {
  readonly box: readonly number[];
}

/** The room that is aimed at round each sample, as a share of its size, and the most samples between two keys. */
const ROOM = 0.03;
const MOST_SAMPLES = 32;
/** The box of a clip that travels is mostly empty. One of this many times the model's size is not worth having. */
const LOOSEST = 3;
/** A time within half of this share of a key's is taken for the key's. */
const FLOAT_STEP = 1.2e-7;

type Survey = Generator<void, Envelope | null>;

/** The envelopes of one model's clips. */
export class ClipEnvelopes {
  readonly #runtime: Runtime;
  readonly #limits: PoseLimits;
  /** By clip. It is `null` for one that has none. */
  readonly #found: (Envelope | null | undefined)[];
  readonly #surveys = new Map<number, Survey>();

  constructor(runtime: Runtime, limits: PoseLimits) {
    this.#limits = limits;
    this.#runtime = runtime;
    this.#found = runtime.rig.model.clips.map(() => undefined);
  }

  /** The envelope of a pose that is just one clip. Each call takes one more sample until it is known, so none is slow. */
  find({ source, dualQuaternion }: PlacedPose): Envelope | null {
    if (dualQuaternion || !(source instanceof Blend) || source.length !== FIELDS) return null;
    const { numbers } = source;
    const clip = numbers[SOURCE] | 0;
    if (clip < 0 || numbers[ROLE] === ADD || numbers[WEIGHT] < 1 || numbers[MASK_SIZE] >= 0) return null;
    const found = this.#found[clip];
    return found === undefined ? this.#advance(clip) : found;
  }

  #advance(clip: number): Envelope | null {
    const survey = this.#surveys.get(clip) ?? surveyClip(this.#runtime, this.#limits, clip);
    // One that throws, for want of memory, begins again.
    this.#surveys.delete(clip);
    const { done, value } = survey.next();
    if (done) this.#found[clip] = value;
    else this.#surveys.set(clip, survey);
    return done ? value : null;
  }
}

/** Unites the hulls of samples, each widened by as far as a vertex can go before another sample is nearer. */
function* surveyClip(runtime: Runtime, limits: PoseLimits, clip: number): Survey {
  const times = evenSpans(runtime, clip);
  if (!times) return null;
  const state = new InstanceState(runtime);
  const blend = new Blend();
  blend.open(AVERAGE, clip);
  const poseAt = (time: number) => {
    blend.numbers[TIME] = time;
    state.setBlend(blend);
    return state;
  };

  const envelope = { box: blankBox(), length: 0, growth: 1 };
  const { box } = envelope;
  const reach = { length: 0, growth: 1 };
  let before = new Pose(runtime.rig.model);
  let after = poseAt(0).readPose(new Pose(runtime.rig.model));
  const size = sizeOf(state.extent.hull);
  if (!(size > 0)) return null;
  for (let key = 0; key < times.length; key++) {
    const start = times[Math.max(key - 1, 0)];
    const span = times[key] - start;
    [before, after] = [after, poseAt(times[key]).readPose(before)];
    // Between two keys the pose is a blend of theirs.
    const lastGrowth = reach.growth;
    limits.measureReach(after.values, reach);
    envelope.length = Math.max(envelope.length, reach.length);
    envelope.growth = Math.max(envelope.growth, reach.growth * lastGrowth);

    const speed = limits.mostSpeed(before.values, after.values);
    const count = Math.min(Math.ceil(speed / (2 * ROOM * size)) || 1, MOST_SAMPLES);
    const room = speed && speed * (0.5 / count + (2 * FLOAT_STEP * times[key]) / span);
    for (let sample = 0; sample < count; sample++) {
      const { hull } = poseAt(start + (span * (sample + 0.5)) / count).extent;
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], hull[axis] - room);
        box[axis + 3] = Math.max(box[axis + 3], hull[axis + 3] + room);
      }
      if (!(sizeOf(box) <= LOOSEST * size)) return null;
      yield;
    }
  }
  return envelope;
}

/** The times, from 0, between which all of a clip moves evenly. There are none if any of it jumps or curves. */
function evenSpans({ rig }: Runtime, clip: number): Float64Array | null {
  const keys = new Set([0]);
  for (const { interpolation, times } of sortTracks(rig, rig.model.clips[clip]).timelines) {
    if (times.length === 1) continue;
    if (interpolation !== 'linear' || times.some((time, key) => time < 0 || time === times[key + 1])) return null;
    for (const time of times) keys.add(time);
  }
  return Float64Array.from(keys).sort();
}

const sizeOf = (box: readonly number[]): number => Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
