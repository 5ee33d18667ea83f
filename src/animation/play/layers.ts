// Turns tracks, as they were last weighed, into the layers of a pose.
import type { InstanceState } from '../instance/state.js';
import {
  ADD,
  AVERAGE,
  Blend,
  FIELDS,
  GROUP,
  MASK_SIZE,
  OVERLAY,
  REFERENCE,
  TIME,
  TRACK,
  WEIGHT,
} from '../pose/blend.js';
import type { ClipPlayback } from './playback.js';
import { noChange } from './remnant.js';
import type { RootMotion } from './root-motion.js';
import type { Track } from './track.js';

const blend = /* @__PURE__ */ new Blend();

/** As a `remnantCount`, it leaves out the additive playbacks too. */
export const NOTHING_ADDED = -1;

/** Poses `state` by the tracks. Of the remnants that are additive, only those of the first `remnantCount` count. */
export function poseTracks(
  state: InstanceState,
  tracks: readonly Track[],
  root: RootMotion | null,
  remnantCount: number,
): void {
  blend.clear();
  // A blend adds last of all, so a remnant that later tracks cover needs a group, round its track and all beneath.
  for (let at = 0; at < tracks.length; at++) if (tracks[at].hasCoveredRemnant) blend.open(AVERAGE, GROUP);
  let innermost = blend.length - FIELDS;
  let hasAdditions = false;
  for (let at = 0; at < tracks.length; at++) {
    const track = tracks[at];
    const { playbacks } = track;
    // The first track lies over the rest pose, and a lone clip needs no mean: both are quicker without a group.
    const isLone = playbacks.length === 1 && playbacks[0].clips.length === 1;
    const group = at === 0 || isLone || playbacks.length === 0 ? -1 : blend.open(TRACK, GROUP);
    for (let index = 0; index < playbacks.length; index++) {
      if (playbacks[index].program.additive) hasAdditions = true;
      else addClips(playbacks[index], at > 0 && isLone ? OVERLAY : AVERAGE);
    }
    if (group >= 0) blend.close(group);
    if (track.hasCoveredRemnant) {
      addRemnant(state, track);
      blend.close(innermost);
      innermost -= FIELDS;
    } else if (track.remnant) hasAdditions = true;
  }
  if (hasAdditions && remnantCount !== NOTHING_ADDED) addAdditions(state, tracks, remnantCount);
  root?.keepInPlace(blend, tracks);
  state.setBlend(blend);
  blend.clear();
}

function addAdditions(state: InstanceState, tracks: readonly Track[], remnantCount: number): void {
  for (let at = 0; at < tracks.length; at++) {
    const { playbacks } = tracks[at];
    for (let index = 0; index < playbacks.length; index++) {
      if (playbacks[index].program.additive) addClips(playbacks[index], ADD);
    }
  }
  for (let at = 0; at < remnantCount; at++) {
    if (tracks[at].remnant && tracks[at].isRemnantAdditive) addRemnant(state, tracks[at]);
  }
}

function addRemnant(state: InstanceState, track: Track): void {
  const record = blend.open(ADD, blend.hold(track.remnant as Float64Array));
  blend.numbers[record + REFERENCE] = blend.hold(noChange(state.runtime.rig));
  blend.numbers[record + WEIGHT] = track.remnantWeight;
}

function addClips(playback: ClipPlayback, role: number): void {
  const { clips } = playback;
  const { mask, maskLength } = playback.program;
  const { numbers } = blend;
  for (let index = 0; index < clips.length; index++) {
    const played = clips[index];
    const weight = playback.presence * played.weight;
    if (weight === 0) continue;
    const record = blend.open(role, played.clip);
    numbers[record + TIME] = played.time;
    numbers[record + WEIGHT] = weight;
    if (maskLength < 0) continue;
    numbers[record + MASK_SIZE] = 0;
    for (let at = 0; at < maskLength; at += 2) blend.addShare(record, mask[at], mask[at + 1]);
    blend.close(record);
  }
}
