// A clip as the kernels read it: key by key, so that a moment reads two rows that lie side by side.
import * as layout from '../../wasm/layouts/poses.js';
import type { Rig } from '../model/rig.js';
import type { SortedTracks, Timeline, Track } from './timelines.js';

const INTERPOLATIONS = { step: layout.STEP, linear: layout.LINEAR, cubic: layout.CUBIC };

/** A clip that holds this share of a pose away from rest keeps a whole pose, which is quicker to copy than to mend. */
const WHOLE_POSE_SHARE = 1 / 32;

/** A timeline's tracks in the lanes of its rows, and where its parts lie. */
interface Table {
  readonly timeline: Timeline;
  readonly rotations: Track[];
  readonly numbers: Track[];
  readonly times: number;
  readonly places: number;
  readonly rows: number;
  readonly rowCount: number;
  readonly rowBytes: number;
}

/** Unless it `mayKeepPose`, sampling it writes only the values that are not those of the rest pose. */
export function compileClip({ rest }: Rig, tracks: SortedTracks, mayKeepPose = true): Uint32Array {
  const { stills } = tracks;
  const keepsPose = mayKeepPose && stills.length > rest.length * WHOLE_POSE_SHARE;
  const timelines = keepsPose || stills.length === 0 ? tracks.timelines : [...tracks.timelines, holdStill(stills)];
  let end = layout.CLIP_TIMELINES + timelines.length * layout.TIMELINE_BYTES;
  const reserve = (bytes: number) => {
    const start = end;
    end += Math.ceil(bytes / 16) * 16;
    return start;
  };
  const tables = timelines.map((timeline): Table => {
    // A cubic rotation is four numbers, which are brought to unit length afterwards.
    const isCubic = timeline.interpolation === 'cubic';
    const rotations = inPairs(isCubic ? [] : timeline.rotations);
    const numbers = inPairs([...(isCubic ? timeline.rotations.flatMap(split) : []), ...timeline.numbers]);
    const rowCount = timeline.times.length * (isCubic ? 3 : 1);
    const rowBytes = layout.ROW_HEADER_BYTES + (rotations.length / 2) * layout.PAIR_BYTES + numbers.length * 8;
    const times = reserve(timeline.times.byteLength);
    const places = reserve((rotations.length + numbers.length) * 4);
    return { timeline, rotations, numbers, times, places, rows: reserve(rowCount * rowBytes), rowCount, rowBytes };
  });

  const pose = keepsPose ? reserve(rest.byteLength) : 0;
  const keys = new Uint32Array(end / 4);
  const doubles = new Float64Array(keys.buffer);
  keys[layout.CLIP_TIMELINE_COUNT / 4] = tables.length;
  keys[layout.CLIP_STILLS / 4] = pose;
  if (keepsPose) {
    doubles.set(rest, pose / 8);
    for (const [at, value] of stills) doubles[pose / 8 + at] = value;
  }
  tables.forEach((table, index) => {
    writeTimeline(table, keys, layout.CLIP_TIMELINES + index * layout.TIMELINE_BYTES);
    for (let row = 0; row < table.rowCount; row++) writeRow(table, row, keys, doubles);
  });
  return keys;
}

function holdStill(stills: SortedTracks['stills']): Timeline {
  const numbers = stills.map(([at, value]) => ({ at, values: [value], first: 0, stride: 1 }));
  return { interpolation: 'step', times: new Float32Array(1), rotations: [], numbers };
}

const inPairs = (tracks: Track[]) => (tracks.length % 2 === 0 ? tracks : [...tracks, tracks[tracks.length - 1]]);

const split = (rotation: Track) => [0, 1, 2, 3].map((first) => ({ ...rotation, at: rotation.at + first, first }));

function writeTimeline(table: Table, words: Uint32Array, record: number): void {
  const { timeline, rotations, numbers } = table;
  const isCubic = timeline.interpolation === 'cubic';
  words[(record + layout.TIMELINE_INTERPOLATION) / 4] = INTERPOLATIONS[timeline.interpolation];
  words[(record + layout.TIMELINE_KEY_COUNT) / 4] = timeline.times.length;
  words[(record + layout.TIMELINE_TIMES) / 4] = table.times;
  words[(record + layout.TIMELINE_ROTATIONS) / 4] = isCubic ? timeline.rotations.length : rotations.length / 2;
  words[(record + layout.TIMELINE_NUMBER_PAIRS) / 4] = numbers.length / 2;
  words[(record + layout.TIMELINE_PLACES) / 4] = table.places;
  words[(record + layout.TIMELINE_ROWS) / 4] = table.rows;
  words[(record + layout.TIMELINE_ROW_BYTES) / 4] = table.rowBytes;
  new Float32Array(words.buffer).set(timeline.times, table.times / 4);
  words.set(
    [...rotations, ...numbers].map(({ at }) => at * 8),
    table.places / 4,
  );
}

function writeRow(
  { rotations, numbers, rows, rowCount, rowBytes }: Table,
  row: number,
  words: Uint32Array,
  doubles: Float64Array,
): void {
  const header = rows + row * rowBytes;
  const pairs = (header + layout.ROW_HEADER_BYTES) / 8;
  const next = Math.min(row + 1, rowCount - 1);
  let widest = 0;
  for (let track = 0; track < rotations.length; track++) {
    const { values } = rotations[track];
    const lane = pairs + ((track >> 1) * layout.PAIR_BYTES) / 8 + (track & 1);
    let cosine = 0;
    for (let axis = 0; axis < 4; axis++) {
      doubles[lane + axis * 2] = values[row * 4 + axis];
      cosine += values[row * 4 + axis] * values[next * 4 + axis];
    }
    const gap = Math.max(0, 1 - Math.abs(cosine));
    doubles[lane + layout.PAIR_GAP / 8] = cosine < 0 ? -gap : gap;
    widest = Math.max(widest, gap);
  }
  words[(header + layout.ROW_TERMS) / 4] = countTerms(widest);
  for (let track = 0, at = pairs + (rotations.length * layout.PAIR_BYTES) / 16; track < numbers.length; track++) {
    const { values, first, stride } = numbers[track];
    doubles[at + track] = values[row * stride + first];
  }
}

/** How many terms of slerp's series reach the last digit. Each is at most `gap·n/(2n + 1)` times the one before. */
function countTerms(gap: number): number {
  let count = 1;
  for (let bound = gap / 3; bound > 1e-16; bound *= (gap * count) / (2 * count + 1)) count++;
  return count;
}
