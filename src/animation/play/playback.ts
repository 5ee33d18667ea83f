import { rangeError } from '../../errors/index.js';
import type { Vec2 } from '../../types/index.js';
import { timeInClip } from '../clips/time.js';
import { checkAmount, checkFinite } from '../kinematics/checks.js';
import type { Model } from '../model/model-types.js';
import { MOST_ADDED } from '../pose/layers.js';
import type { BlendPosition, Playback } from './animator-types.js';
import { BlendMesh } from './blend-space.js';
import { type EventTable, Marks, MOST_LAPS, TICKS } from './marks.js';
import type { Program } from './program.js';
import type { RootFollower } from './root-follower.js';

const CALLER = 'Playback';

/** An update's length, and how much of it has been played. They are fields, since an engine may allocate to pass one. */
export class Step {
  seconds = 0.5;
  fraction = 0.5;

  constructor(seconds: number) {
    this.seconds = seconds;
  }
}

/** One clip of a playback. */
export class PlayedClip {
  readonly clip: number;
  readonly duration: number;
  readonly phase: number;
  /** Its weight in the blend space. */
  weight = 0.5;
  time = 0.5;
  /** How many times it has looped since the step began. */
  laps = 0;
  root: RootFollower | null = null;

  constructor(clip: number, duration: number, phase: number) {
    this.clip = clip;
    this.duration = duration;
    this.phase = phase;
    this.weight = 1;
  }
}

export class ClipPlayback implements Playback {
  readonly program: Program;
  readonly clips: PlayedClip[];
  readonly marks: Marks | null;
  /** What its time runs up to: a clip's duration, or 1. */
  readonly length: number;
  /** Whether it is one clip with no phase, so that the clip's time is its own. */
  readonly isPlain: boolean;
  /** Its weight in the track when the fade began, once it is fading out. */
  share = 0.5;
  /** What `Track.weigh` last found: its own weight times that of its fade. */
  presence = 0.5;
  /** Whether it has not moved since it was put where it is, so that an event just there is still to come. */
  isFresh = true;
  /** Its time when the step began, and how far the step takes it if no end is in the way. */
  start = 0.5;
  advance = 0.5;
  /** How many times it has looped since then. */
  laps = 0;
  #time = 0.5;
  #speed = 0.5;
  #weight = 0.5;
  /** How far its time goes in a second at the speed 1. It is 0 if no clip lasts any time. */
  #rate = 0.5;
  readonly #position: Vec2 = [0.5, 0.5];
  readonly #mesh: BlendMesh | null;
  readonly #weights = [0.5];

  constructor({ clips }: Model, program: Program, events: EventTable) {
    const { members, dimensions } = program;
    this.program = program;
    this.clips = members.map(({ clip, phase }) => new PlayedClip(clip, clips[clip].duration, phase));
    this.marks = Marks.of(program, events);
    this.length = dimensions > 0 ? 1 : this.clips[0].duration;
    this.#mesh = dimensions > 0 ? new BlendMesh(members.map(({ place }) => place)) : null;
    this.isPlain = dimensions === 0 && members[0].phase === 0;
    this.share = this.#speed = this.#weight = 1;
    this.#rate = this.length > 0 ? 1 : 0;
    this.position = dimensions === 2 ? [0, 0] : 0;
    this.place(0);
  }

  get time(): number {
    return this.#time;
  }

  set time(time: number) {
    const before = this.#time;
    if (time === before) return;
    this.place(timeInClip(checkFinite(CALLER, 'time', time), this.length, this.program.loop));
    if (this.#time !== before) this.isFresh = true;
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = checkFinite(CALLER, 'speed', speed) + 0;
  }

  get weight(): number {
    return this.#weight;
  }

  set weight(weight: number) {
    this.#weight = checkAmount(CALLER, 'weight', weight, MOST_ADDED) + 0;
  }

  get position(): number | Vec2 {
    const position = this.#position;
    return this.program.dimensions === 2 ? [position[0], position[1]] : position[0];
  }

  set position(position: BlendPosition) {
    this.program.readPosition(CALLER, 'position', position, this.#position);
    if (!this.#mesh) return;
    const { clips } = this;
    this.#mesh.weigh(this.#position, this.#weights);
    // A clip of one frame has no pace of its own, and must not hurry the others.
    let period = 0;
    let total = 0;
    for (let index = 0; index < clips.length; index++) {
      const played = clips[index];
      played.weight = this.#weights[index];
      period += played.weight * played.duration;
      if (played.duration > 0) total += played.weight;
    }
    this.#rate = period > 0 ? total / period : 0;
  }

  get ended(): boolean {
    if (this.program.loop || this.isFresh) return false;
    return this.#rate === 0 || this.#time === (this.#speed < 0 ? 0 : this.length);
  }

  /** Its weight as the blend takes it: only an additive one counts above 1. */
  get strength(): number {
    return this.program.additive || this.#weight < 1 ? this.#weight : 1;
  }

  /** Whether none of its clips lasts any time. */
  get isInstant(): boolean {
    return this.#rate === 0;
  }

  /** Puts it at a time that is already within its length. */
  place(time: number): void {
    this.#time = time + 0;
    this.laps = 0;
    this.#placeClips();
  }

  /** Becomes as another that plays the same program is. */
  copy(other: ClipPlayback): this {
    this.place(other.time);
    this.position = other.position;
    this.#speed = other.speed;
    this.#weight = other.weight;
    this.share = other.share;
    this.isFresh = other.isFresh;
    return this;
  }

  /** For one that has just stopped looping. Between two loops it has begun the next, or it could never pass its end. */
  beginLastLap(): void {
    if (this.isInstant) this.isFresh = true;
    else if (Math.round((this.#time / this.length) * TICKS) % TICKS === 0)
      this.place(this.#speed < 0 ? this.length : 0);
  }

  /** Works out how far a step will take it, and throws if that is too far to count. Nothing that is saved changes. */
  plan(step: Step): void {
    this.start = this.#time;
    this.advance = step.seconds * this.#speed * this.#rate;
    if (!(Math.abs(this.advance) <= this.length * MOST_LAPS)) this.#checkLongStep(step);
  }

  /** Moves it to a fraction of the planned step. */
  seek(step: Step): void {
    const { length } = this;
    const time = this.start + this.advance * step.fraction;
    this.laps = 0;
    if (time > length / TICKS && time < length - length / TICKS) this.#time = time;
    else this.#seekPastEnd(step);
    this.#placeClips();
  }

  #seekPastEnd(step: Step): void {
    const { length, advance } = this;
    const time = this.start + advance * step.fraction;
    if (advance === 0) return;
    if (this.program.loop) {
      const rest = time % length;
      this.#time = (rest < 0 ? rest + length : rest + 0) % length;
      this.laps = Math.round((time - this.#time) / length) + 0;
    } else {
      // Within a tick of its end it gives 'end', so it must be there.
      const tick = Math.round((time / length) * TICKS);
      const isOver = step.fraction > 0 && (advance > 0 ? tick >= TICKS : tick <= 0);
      this.#time = isOver ? (advance > 0 ? length : 0) : time;
    }
  }

  #placeClips(): void {
    const { clips } = this;
    if (this.isPlain) {
      clips[0].time = this.#time;
      clips[0].laps = this.laps;
      return;
    }
    const phase = this.length > 0 ? this.#time / this.length : 0;
    for (let index = 0; index < clips.length; index++) {
      const played = clips[index];
      const own = phase + played.phase;
      const lap = own >= 1 && played.phase > 0 ? 1 : 0;
      played.time = (own - lap) * played.duration;
      played.laps = this.laps + lap;
    }
  }

  #checkLongStep({ seconds }: Step): void {
    const laps = Math.abs(this.advance) / this.length;
    if (laps < (this.program.loop ? (this.marks ? MOST_LAPS : Number.MAX_SAFE_INTEGER) : Infinity)) return;
    const reason = `a step of ${seconds} seconds at the speed ${this.#speed} has more loops than can be counted.`;
    throw rangeError('too-large', 'Animator.update', reason, { seconds, speed: this.#speed });
  }
}
