import { typeError } from '../../errors/index.js';
import { mat4 } from '../../math/index.js';
import type { Vec2, Vec2Like } from '../../types/index.js';
import type { ModelInstance } from '../instance/instance.js';
import { InstanceState } from '../instance/state.js';
import { checkAmount, checkFinite, stateOf } from '../kinematics/checks.js';
import { show } from '../model/names.js';
import { MOST_ADDED } from '../pose/layers.js';
import type {
  AnimatorOptions,
  AnimatorUpdate,
  BlendSpace,
  Playback,
  PlayOptions,
  StopOptions,
} from './animator-types.js';
import { beginMarks, collectEvents } from './events.js';
import { NOTHING_ADDED, poseTracks } from './layers.js';
import { type EventTable, readEvents } from './marks.js';
import { ClipPlayback, Step } from './playback.js';
import { Program } from './program.js';
import { changeBetween } from './remnant.js';
import { RootMotion } from './root-motion.js';
import { type AnimatorState, readTracks, saveTracks } from './saved-state.js';
import { BASE, MOST_FADING, Track } from './track.js';

const NO_OPTIONS = {};
const NO_TIME = /* @__PURE__ */ new Step(0);
const step = /* @__PURE__ */ new Step(0);
const asked = /* @__PURE__ */ new Program();
const checkedPosition: Vec2 = [0.5, 0.5];

/**
 * Plays clips on one instance: it fades between them, blends them by a position, reports their events, and takes their
 * travel out of the pose. It needs no disposing. A method that throws changes nothing.
 */
export class Animator {
  readonly #state: InstanceState;
  readonly #events: EventTable;
  readonly #root: RootMotion | null;
  #tracks = [new Track(BASE)];

  constructor(instance: ModelInstance, options?: AnimatorOptions) {
    const caller = 'Animator';
    this.#state = stateOf(caller, instance);
    const { runtime } = this.#state;
    this.#events = readEvents(caller, runtime.rig, options?.events);
    const joint = options?.rootMotion ?? false;
    this.#root = joint === false ? null : RootMotion.of(caller, runtime, joint);
  }

  /**
   * Fades a track from what it plays to a clip or a blend space. If it plays that already, and has not ended, it goes
   * on: `time` is passed over, the other options that are given are taken, and the same playback comes back. Only a
   * change of `loop`, `mask`, `additive` or `phases` needs a new one, which fades in at the old one's time.
   */
  play(source: string | number | BlendSpace<number>, options?: PlayOptions<number>): Playback<number>;
  play(source: BlendSpace<Vec2Like>, options?: PlayOptions<Vec2Like>): Playback<Vec2>;
  play(source: string | number | BlendSpace, options?: PlayOptions): Playback;
  play(source: string | number | BlendSpace, options: PlayOptions = NO_OPTIONS): Playback {
    const caller = 'Animator.play';
    checkOptions(caller, options);
    const { track: name = BASE, fade = 0, time, speed, weight, position } = options;
    asked.read(caller, this.#state.runtime.rig, source, options);
    checkAmount(caller, 'fade', fade);
    if (time !== undefined) checkFinite(caller, 'time', time);
    if (speed !== undefined) checkFinite(caller, 'speed', speed);
    if (weight !== undefined) checkAmount(caller, 'weight', weight, MOST_ADDED);
    if (position !== undefined) asked.readPosition(caller, 'position', position, checkedPosition);

    const track = this.#find(caller, name);
    const current = track?.current;
    const running = current && !current.ended && asked.hasClipsOf(current.program) ? current : null;
    if (running) asked.inherit(running.program, options);
    const playback = running && asked.playsLike(running.program) ? running : this.#begin(asked.clone());
    if (running && playback !== running) playback.copy(running);
    if (speed !== undefined) playback.speed = speed;
    if (weight !== undefined) playback.weight = weight;
    if (position !== undefined) playback.position = position;
    if (!running) playback.time = time ?? (playback.speed < 0 ? playback.length : 0);
    if (playback === running) return playback;
    if (running?.program.loop && !playback.program.loop) playback.beginLastLap();

    if (!track) this.#tracks.push(new Track(name));
    this.#fade(track ?? this.#tracks[this.#tracks.length - 1], playback, fade);
    return playback;
  }

  /** What was last played on a track, even if it has ended, or `null` if nothing was or it has been stopped. */
  playing(track: string = BASE): Playback | null {
    return this.#find('Animator.playing', track)?.current ?? null;
  }

  /** Fades a track out. If it is fading out already, only a shorter fade than what is left changes that. */
  stop(track: string = BASE, options: StopOptions = NO_OPTIONS): void {
    const caller = 'Animator.stop';
    checkOptions(caller, options);
    const fade = checkAmount(caller, 'fade', options.fade ?? 0);
    const found = this.#find(caller, track);
    if (found && (found.current || fade < found.duration - found.elapsed)) this.#fade(found, null, fade);
  }

  /**
   * Lets time pass, and poses the instance. Negative seconds play the clips backward, while fades go on. With `out`,
   * which is emptied first, nothing is allocated but an event whose weight has changed since it last came.
   */
  update(seconds: number, out: AnimatorUpdate = { events: [], motion: mat4.identity() }): AnimatorUpdate {
    if (!Number.isFinite(seconds) || !Array.isArray(out?.events) || out.motion?.length !== 16) refuseUpdate(seconds);
    const tracks = this.#tracks;
    const root = this.#root;
    const { events, motion } = out;
    step.seconds = seconds;
    for (let at = 0; at < tracks.length; at++) {
      const { playbacks } = tracks[at];
      for (let index = 0; index < playbacks.length; index++) playbacks[index].plan(step);
    }

    while (events.length > 0) events.pop();
    step.fraction = 1;
    let hasEvents = false;
    for (let at = 0; at < tracks.length; at++) {
      const { playbacks } = tracks[at];
      for (let index = 0; index < playbacks.length; index++) {
        const playback = playbacks[index];
        playback.seek(step);
        if (playback.marks && beginMarks(playback, playback.marks, step)) hasEvents = true;
        if (seconds * playback.speed !== 0) playback.isFresh = false;
      }
    }
    mat4.identity(motion);
    if (seconds !== 0) root?.travel(tracks, step, motion);
    if (hasEvents) collectEvents(this.#state.runtime.rig, tracks, step, events);
    for (let at = 0; at < tracks.length; at++) tracks[at].pass(step);
    poseTracks(this.#state, tracks, root, tracks.length);
    return out;
  }

  /** All that it plays, as plain JSON. It holds neither the instance's `transform` nor the constructor's options. */
  save(): AnimatorState {
    return saveTracks(this.#state.runtime.rig, this.#tracks);
  }

  /**
   * Goes back to a saved state, and poses the instance. From there it goes on to the same bits. A playback that you
   * hold stays in use if the state has the same on its track.
   */
  restore(state: AnimatorState): void {
    const tracks = readTracks(this.#state.runtime.rig, state, (program) => this.#begin(program));
    for (const track of tracks) track.adopt(this.#find('', track.name));
    this.#tracks = tracks;
    this.#pose(this.#state, tracks, tracks.length);
  }

  #find(caller: string, name: string): Track | undefined {
    const tracks = this.#tracks;
    for (let at = 0; at < tracks.length; at++) if (tracks[at].name === name) return tracks[at];
    if (typeof name === 'string') return undefined;
    throw typeError('wrong-type', caller, `track is ${show(name)}, but must be a name.`, { argument: 'track' });
  }

  #begin(program: Program): ClipPlayback {
    const playback = new ClipPlayback(this.#state.runtime.rig.model, program, this.#events);
    this.#root?.follow(playback);
    return playback;
  }

  #fade(track: Track, next: ClipPlayback | null, seconds: number): void {
    track.weigh(NO_TIME);
    track.fadeTo(next, seconds);
    if (track.fadingCount > MOST_FADING) this.#dropWeakest(track);
  }

  /** What the pose would jump by, for the playback that is dropped, becomes the track's remnant. */
  #dropWeakest(track: Track): void {
    const { runtime } = this.#state;
    const isAdditive = track.isFadingAdditive;
    const count = this.#tracks.indexOf(track) + 1;
    const tracks = isAdditive ? this.#tracks : this.#tracks.slice(0, count);
    const measure = () =>
      this.#pose(new InstanceState(runtime), tracks, isAdditive ? count : NOTHING_ADDED).pose.values;
    const before = measure();
    track.dropWeakest();
    track.remnant = changeBetween(runtime.rig, measure(), before);
    track.remnantShare = 1;
    track.isRemnantAdditive = isAdditive;
  }

  #pose(state: InstanceState, tracks: readonly Track[], remnantCount: number): InstanceState {
    for (const track of tracks) track.weigh(NO_TIME);
    poseTracks(state, tracks, this.#root, remnantCount);
    return state;
  }
}

function checkOptions(caller: string, options: unknown): void {
  if (typeof options === 'object' && options !== null) return;
  throw typeError('wrong-type', caller, `options is ${show(options)}, but must be an object such as { fade: 0.2 }.`);
}

function refuseUpdate(seconds: number): never {
  const caller = 'Animator.update';
  checkFinite(caller, 'seconds', seconds);
  throw typeError('wrong-type', caller, 'out must be { events: [], motion: mat4.identity() }, or an earlier result.');
}
