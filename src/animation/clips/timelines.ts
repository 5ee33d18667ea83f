// Exporters key every property of every joint, and most never change. Only what moves is sampled.
import { quat } from '../../math/index.js';
import type { ClipChannel, ModelClip } from '../model/model-types.js';
import { type Rig, unitRotation } from '../model/rig.js';
import { type Path, type Property, propertiesOf } from './properties.js';
import { areSameTimes } from './time.js';

/** One number of a pose, or one rotation, through a clip. */
export interface Track {
  /** Where it lies in a pose's values. */
  readonly at: number;
  /** It is every `stride`th of these, from `first`. */
  readonly values: ArrayLike<number>;
  readonly first: number;
  readonly stride: number;
}

/** Tracks that have the same key times and interpolation, so that one search and one set of weights serve them all. */
export interface Timeline {
  readonly interpolation: ClipChannel['interpolation'];
  readonly times: Float32Array;
  /** Empty if it is stepped: a rotation is then just four numbers. */
  readonly rotations: Track[];
  readonly numbers: Track[];
}

type Channel = Omit<ClipChannel, 'path'> & { readonly path: Path };

export interface SortedTracks {
  readonly timelines: Timeline[];
  /** The numbers that never change, but are not the rest pose's. */
  readonly stills: [at: number, value: number][];
  /** All that the clip sets, changing or not. */
  readonly properties: Property[];
}

export function sortTracks(rig: Rig, clip: ModelClip): SortedTracks {
  const shown = (clip.visibility ?? []).map((keys): Channel => ({ ...keys, path: 'shown', interpolation: 'step' }));
  // Of two channels for one property, the last has it.
  const channels = new Map([...clip.channels, ...shown].map((channel) => [`${channel.node} ${channel.path}`, channel]));
  const timelines = new Timelines();
  const properties: Property[] = [];
  const stills: SortedTracks['stills'] = [];
  for (const channel of channels.values()) {
    const { path, interpolation, times } = channel;
    const own = propertiesOf(rig, channel.node, path);
    for (const property of own) properties.push(property);
    const stride = own.length * own[0].size;
    const values = readValues(channel);
    const tracks = Array.from({ length: stride }, (_, first) => ({ at: own[0].at + first, values, first, stride }));
    const moves = (track: Track) => interpolation === 'cubic' || !isStill(track);

    if (path === 'rotation' && interpolation !== 'step' && tracks.some(moves)) {
      timelines.of(interpolation, times).rotations.push(tracks[0]);
      continue;
    }
    for (const track of tracks) {
      if (moves(track)) timelines.of(interpolation, times).numbers.push(track);
      else if (values[track.first] !== rig.rest[track.at]) stills.push([track.at, values[track.first]]);
    }
  }
  return { timelines: timelines.list, stills, properties };
}

class Timelines {
  readonly list: Timeline[] = [];
  /** By a summary of their keys, which is nearly always enough to tell them apart. */
  readonly #latest = new Map<string, Timeline>();

  of(interpolation: Timeline['interpolation'], times: Float32Array): Timeline {
    const summary = `${interpolation} ${times.length} ${times[0]} ${times[times.length >> 1]} ${times.at(-1)}`;
    let timeline = this.#latest.get(summary);
    if (!timeline || !areSameTimes(timeline.times, times)) {
      timeline = { interpolation, times, rotations: [], numbers: [] };
      this.#latest.set(summary, timeline);
      this.list.push(timeline);
    }
    return timeline;
  }
}

function isStill({ values, first, stride }: Track): boolean {
  for (let at = first + stride; at < values.length; at += stride) if (values[at] !== values[first]) return false;
  return true;
}

function readValues({ path, interpolation, values }: Channel): ArrayLike<number> {
  if (path !== 'rotation' || interpolation === 'cubic') return values;
  const units = new Float64Array(values);
  const rotation = quat.identity();
  for (let at = 0; at < units.length; at += 4) quat.store(unitRotation(quat.load(units, at, rotation)), units, at);
  return units;
}
