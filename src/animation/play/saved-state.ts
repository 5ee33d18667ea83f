// An animator's state as plain JSON. It is a stored format: a change needs a new version, and a way up from each older one.
import { rangeError } from '../../errors/index.js';
import type { Vec2 } from '../../types/index.js';
import { propertiesOf } from '../clips/properties.js';
import type { Rig } from '../model/rig.js';
import { checkNumbers } from '../pose/local-transforms.js';
import { labelOf } from './events.js';
import type { ClipPlayback } from './playback.js';
import { Program } from './program.js';
import { noChange } from './remnant.js';
import { CALLER, Field } from './saved-field.js';
import { BASE, MOST_FADING, Track } from './track.js';

/** What `Animator.save` gives: plain JSON, which every later release restores. Treat its inside as closed. */
export interface AnimatorState {
  readonly version: number;
  readonly tracks: readonly unknown[];
}

const VERSION = 1;
const PATHS = ['translation', 'rotation', 'scale', 'shear', 'weights'] as const;

export function saveTracks(rig: Rig, tracks: readonly Track[]): AnimatorState {
  return { version: VERSION, tracks: tracks.map((track) => saveTrack(rig, track)) };
}

function saveTrack(rig: Rig, track: Track) {
  const { name, current, duration, elapsed, remnant, remnantShare } = track;
  const outgoing = track.playbacks.slice(0, track.fadingCount);
  const from = outgoing.map((playback) => ({ share: playback.share, playback: savePlayback(rig, playback) }));
  const key = track.isRemnantAdditive ? 'changes' : 'coveredChanges';
  const left = remnant && { share: remnantShare, [key]: saveChanges(rig, remnant) };
  return {
    name,
    playback: current && savePlayback(rig, current),
    fade: duration > 0 ? { duration, elapsed, from, remnant: left } : null,
  };
}

function savePlayback({ model, clipNames, nodeNames }: Rig, playback: ClipPlayback) {
  const { program, time, speed, weight, position, isFresh } = playback;
  const { members, dimensions, loop, additive, mask, maskLength } = program;
  const clips = members.map(({ clip, place, phase }) => ({
    clip: labelOf(clipNames, model.clips, clip),
    place: [null, place[0], [...place]][dimensions],
    phase,
  }));
  const shares = Array.from({ length: maskLength / 2 }, (_, index) => ({
    joint: labelOf(nodeNames, model.nodes, mask[2 * index]),
    share: mask[2 * index + 1],
  }));
  return { clips, loop, additive, mask: maskLength < 0 ? null : shares, time, speed, weight, position, fresh: isFresh };
}

function saveChanges(rig: Rig, remnant: Float64Array) {
  const unchanged = noChange(rig);
  return rig.model.nodes.flatMap((_, node) =>
    PATHS.flatMap((path) => {
      const [start, end] = spanOf(rig, node, path);
      const values = [...remnant.subarray(start, end)];
      if (values.every((value, index) => value === unchanged[start + index])) return [];
      return { joint: labelOf(rig.nodeNames, rig.model.nodes, node), path, values };
    }),
  );
}

/** Where a node's values of one path begin and end in a pose. */
function spanOf(rig: Rig, node: number, path: (typeof PATHS)[number]): [number, number] {
  const own = propertiesOf(rig, node, path);
  return own.length > 0 ? [own[0].at, own[0].at + own.length * own[0].size] : [0, 0];
}

/** Checks a saved state, and makes new tracks of it. */
export function readTracks(rig: Rig, state: unknown, begin: (program: Program) => ClipPlayback): Track[] {
  const saved = new Field(state, 'state');
  const [version, tracks] = [saved.at('version'), saved.at('tracks')];
  if (Number.isInteger(version.value) && (version.value as number) > VERSION) {
    const reason = `the state has version ${version.value}, but this release reads only up to ${VERSION}.`;
    throw rangeError('later-version', CALLER, reason, { version: version.value });
  }
  version.expect(version.value === VERSION, `${VERSION}`);
  const read = tracks.list().map((track) => readTrack(rig, track, begin));
  const names = new Set(read.map(({ name }) => name));
  tracks.expect(
    read[0]?.name === BASE && names.size === read.length,
    "a list that begins with 'base', and repeats no name",
  );
  return read;
}

function readTrack(rig: Rig, saved: Field, begin: (program: Program) => ClipPlayback): Track {
  const [name, playback, fade] = [saved.at('name'), saved.at('playback'), saved.at('fade')];
  const track = new Track(name.expect<string>(typeof name.value === 'string', 'a string'));
  if (fade.value !== null) {
    const [duration, from, remnant] = [fade.at('duration'), fade.at('from'), fade.at('remnant')];
    track.duration = duration.amount();
    duration.expect(track.duration > 0, 'above 0');
    track.elapsed = fade.at('elapsed').amount(track.duration);
    from.expect(from.list().length <= MOST_FADING, `a list of at most ${MOST_FADING}`);
    for (const entry of from.list()) {
      const outgoing = readPlayback(rig, entry.at('playback'), begin);
      outgoing.share = entry.at('share').amount(1);
      track.playbacks.push(outgoing);
    }
    if (remnant.value !== null) {
      track.remnantShare = remnant.at('share').amount(1);
      const covered = remnant.at('coveredChanges');
      track.isRemnantAdditive = covered.value === undefined;
      track.remnant = readChanges(rig, track.isRemnantAdditive ? remnant.at('changes') : covered);
    }
  }
  if (playback.value !== null) {
    track.current = readPlayback(rig, playback, begin);
    track.playbacks.push(track.current);
  }
  return track;
}

function readPlayback(rig: Rig, saved: Field, begin: (program: Program) => ClipPlayback): ClipPlayback {
  const [clips, mask] = [saved.at('clips'), saved.at('mask')];
  const program = new Program();
  const members = clips.list();
  clips.expect(members.length > 0, 'a list of clips');
  for (const entry of members) {
    const index = rig.clipNames.find(CALLER, entry.at('clip').label());
    const place = entry.at('place');
    const isLone = members.length === 1 && place.value === null;
    const member = isLone
      ? program.addClip(index)
      : place.check((value: Vec2) => program.addPlace(CALLER, index, value));
    member.phase = entry.at('phase').amount(1);
  }
  program.loop = saved.at('loop').flag();
  program.additive = saved.at('additive').flag();
  if (mask.value !== null) {
    program.maskLength = 0;
    for (const entry of mask.list()) {
      program.mask[program.maskLength++] = rig.nodeNames.find(CALLER, entry.at('joint').label());
      program.mask[program.maskLength++] = entry.at('share').amount(1);
    }
  }
  const playback = begin(program);
  // A clip may have been made shorter since.
  playback.place(Math.min(saved.at('time').amount(), playback.length));
  saved.at('speed').check((value: number) => (playback.speed = value));
  saved.at('weight').check((value: number) => (playback.weight = value));
  saved.at('position').check((value: Vec2) => (playback.position = value));
  playback.isFresh = saved.at('fresh').flag();
  return playback;
}

function readChanges(rig: Rig, saved: Field): Float64Array {
  const remnant = noChange(rig).slice();
  for (const entry of saved.list()) {
    const [path, values] = [entry.at('path'), entry.at('values')];
    const kind = PATHS.find((known) => known === path.value);
    path.expect(kind !== undefined, `one of ${PATHS.join(', ')}`);
    const [start, end] = spanOf(rig, rig.nodeNames.find(CALLER, entry.at('joint').label()), kind ?? 'scale');
    values.check((value: number[]) => checkNumbers(CALLER, 'it', value, end - start));
    const numbers = values.value as number[];
    const square = numbers.reduce((sum, value) => sum + value * value, 0);
    values.expect(kind !== 'rotation' || Math.abs(square - 1) < 1e-9, 'a rotation of unit length');
    remnant.set(numbers, start);
  }
  return remnant;
}
