// Gives the events that a step has passed, from all playbacks, in order.
import type { Names } from '../model/names.js';
import type { Rig } from '../model/rig.js';
import type { AnimatorEvent } from './animator-types.js';
import { type Marks, TICKS } from './marks.js';
import { type ClipPlayback, Step } from './playback.js';
import type { Track } from './track.js';

const moment = /* @__PURE__ */ new Step(0);

/** A part's name, or its index if that name would not find it. */
export function labelOf(names: Names, parts: readonly { readonly name: string }[], index: number): string | number {
  const { name } = parts[index];
  return name !== '' && names.find('', name) === index ? name : index;
}

/** Points a playback's marks at the step that it has just made, and says whether it has passed any. */
export function beginMarks(playback: ClipPlayback, marks: Marks, step: Step): boolean {
  const heading = step.seconds * playback.speed;
  const { isFresh, length } = playback;
  marks.moment = Infinity;
  if (heading === 0 || (playback.isInstant && !isFresh)) return false;
  marks.direction = heading > 0 ? 1 : -1;
  marks.repeats = playback.program.loop && !playback.isInstant;
  if (playback.isInstant) {
    marks.from = heading > 0 ? 0 : TICKS;
    marks.to = TICKS - marks.from;
    marks.span = Infinity;
  } else {
    marks.from = Math.round((playback.start / length) * TICKS);
    marks.to = Math.round((playback.time / length) * TICKS) + playback.laps * TICKS;
    marks.span = Math.abs(playback.advance / length) * TICKS;
    // A loop that begins backward begins at its end.
    if (marks.repeats && heading < 0 && marks.from === 0) {
      marks.from = TICKS;
      marks.to += TICKS;
    }
  }
  marks.begin(isFresh);
  return marks.moment < Infinity;
}

/** Merges the marks that were begun. The tracks' fades must still be where the step began. */
export function collectEvents(rig: Rig, tracks: readonly Track[], step: Step, events: AnimatorEvent[]): void {
  moment.seconds = step.seconds;
  for (;;) {
    let track: Track | undefined;
    let playback: ClipPlayback | undefined;
    let earliest = Infinity;
    for (let at = 0; at < tracks.length; at++) {
      const { playbacks } = tracks[at];
      for (let index = 0; index < playbacks.length; index++) {
        const { marks } = playbacks[index];
        if (!marks || marks.moment >= earliest) continue;
        earliest = marks.moment;
        track = tracks[at];
        playback = playbacks[index];
      }
    }
    if (!track || !playback?.marks) return;
    moment.fraction = earliest;
    emit(rig, track, playback, playback.marks, events);
  }
}

function emit(rig: Rig, track: Track, playback: ClipPlayback, marks: Marks, events: AnimatorEvent[]): void {
  track.weigh(moment);
  if (playback !== track.current && track.progress === 1) {
    marks.moment = Infinity;
    return;
  }
  const mark = marks.list[marks.index];
  marks.next();
  const { clips } = playback;
  let played = clips[Math.max(mark.member, 0)];
  for (let index = 1; mark.member < 0 && index < clips.length; index++) {
    if (clips[index].weight > played.weight) played = clips[index];
  }
  if (played.weight === 0 || mark.direction === -marks.direction) return;
  const clip = labelOf(rig.clipNames, rig.model.clips, played.clip);
  const weight = playback.presence * (mark.member < 0 ? 1 : played.weight);
  if (mark.event?.weight !== weight || mark.event.clip !== clip) {
    mark.event = { name: mark.name, clip, track: track.name, weight };
  }
  events.push(mark.event);
}
