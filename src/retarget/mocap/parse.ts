import { createModel } from '../../animation/model/create.js';
import type { ClipParts, Model } from '../../animation/model/model-types.js';
import { typeError } from '../../errors/index.js';
import { quat, vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { storeRotation } from '../rotations.js';
import { type MocapJoint, readHierarchy } from './hierarchy.js';
import { Lines, wordsOf } from './lines.js';

/** What `parseMocap` takes. */
export interface MocapOptions {
  /** The clip's name, `'Motion'` unless given. A BVH file holds none. */
  readonly name?: string;
  /** Hears of a count of frames that is not the number of rows. The rows are what is read. */
  readonly onWarning?: (message: string) => void;
}

type Channel = ClipParts['channels'][number];

/**
 * A BVH motion-capture file as a model: a node for each joint and each end site, and one clip with a key for each row.
 * Its unit and axes are the file's. Position channels replace a joint's `OFFSET`. A fault throws a `RangeError` that
 * names the line, which is also its `details.line`; the code is `'too-large'` past a limit, and else `'invalid-file'`.
 */
export function parseMocap(text: string, { name = 'Motion', onWarning }: MocapOptions = {}): Model {
  if (typeof text !== 'string')
    throw typeError('wrong-type', 'parseMocap', 'the text must be a string. Decode bytes with TextDecoder.');
  const lines = new Lines(text);
  const { joints, byColumn } = readHierarchy(lines);
  const stated = readField(lines, 'Frames');
  const statedAt = lines.line;
  const frameTime = readField(lines, 'Frame Time');
  const timedAt = lines.line;

  const width = joints.reduce((sum, { columns = [] }) => sum + columns.length, 0);
  const { numbers, count } = readRows(lines, width);
  if (count > 1 && !(frameTime >= 1e-6 && frameTime <= 3600)) {
    lines.line = timedAt;
    lines.fail(`Frame Time is ${frameTime}, but must be seconds, from 0.000001 to 3600.`);
  }
  if (count === 0 && stated > 0 && width > 0) lines.unexpected('', 'the rows of its frames');
  if (count !== stated && width > 0)
    onWarning?.(`line ${statedAt}: Frames is ${stated}, but there are ${count} rows, and those are read`);

  const times = Float32Array.from({ length: count }, (_, frame) => frame * frameTime);
  let first = 0;
  const channels = (count > 0 ? byColumn : []).flatMap((node) => {
    const column = first;
    first += joints[node].columns?.length ?? 0;
    return readChannels(joints[node], count, (frame, index) => numbers[frame * width + column + index]).map((keys) => ({
      node,
      times,
      ...keys,
    }));
  });
  const nodes = joints.map(({ name, parent, offset }) => ({ name, parent, translation: offset }));
  return createModel({ nodes, clips: [{ name, channels }] });
}

/** Reads `Frames: 12` or `Frame Time: 0.04`, however it is spaced. */
function readField(lines: Lines, label: string): number {
  const line = [lines.word(), ...lines.wordsWhile(() => true)].join(' ');
  const value =
    new RegExp(`^${label.replace(' ', ' ?')} ?:? ?(.*)`, 'i').exec(line)?.[1] ?? lines.unexpected(line, `"${label}:"`);
  return lines.number(value || lines.word(), label);
}

/** Every row to the end of the file, whatever count it stated. */
function readRows(lines: Lines, width: number): { numbers: Float64Array; count: number } {
  // The rows are counted before any is read, so that too many are refused at once.
  const rows: { text: string; line: number }[] = [];
  for (let text = lines.nextLine(); text !== null; text = lines.nextLine()) {
    lines.checkLimit(rows.push({ text, line: lines.line }), 'frames');
    lines.checkLimit(rows.length * width, 'numbers of motion');
  }
  const numbers = new Float64Array(rows.length * width);
  for (const [frame, { text, line }] of rows.entries()) {
    lines.line = line;
    const words = wordsOf(text);
    for (let index = 0; index < Math.min(words.length, width); index++)
      numbers[frame * width + index] = lines.number(words[index], 'a channel');
    if (words.length !== width) {
      const hint = words.length < width && frame === rows.length - 1 ? ' Is the file cut off?' : '';
      lines.fail(`the row has ${words.length} values, but the joints have ${width} channels.${hint}`);
    }
  }
  return { numbers, count: rows.length };
}

function readChannels(
  joint: MocapJoint,
  count: number,
  read: (frame: number, column: number) => number,
): Pick<Channel, 'path' | 'values'>[] {
  const { columns = [], parent } = joint;
  const offset = joint.offset as Vec3;
  const has = (wanted: string): boolean => columns.some(({ kind }) => kind === wanted);
  const readVectors = (wanted: string, usual: Vec3): Float32Array => {
    const values = new Float32Array(count * 3).map((_, at) => usual[at % 3]);
    for (const [index, { kind, axis }] of columns.entries()) {
      if (kind === wanted) for (let frame = 0; frame < count; frame++) values[frame * 3 + axis] = read(frame, index);
    }
    return values;
  };

  const channels: Pick<Channel, 'path' | 'values'>[] = [];
  if (has('position')) {
    const values = readVectors('position', offset);
    // For a joint that does not slide, some tools repeat its offset in every row, and others write zeros.
    const slack = 1e-6 * vec3.length(offset);
    const isFixed =
      values.every((value, at) => Math.abs(value - offset[at % 3]) <= slack) || values.every((value) => value === 0);
    if (parent < 0 || !isFixed) channels.push({ path: 'translation', values });
  }
  if (has('rotation')) {
    const values = new Float32Array(count * 4);
    const [turn, step] = [quat.identity(), quat.identity()];
    for (let frame = 0; frame < count; frame++) {
      quat.identity(turn);
      for (let index = 0; index < columns.length; index++) {
        if (columns[index].kind !== 'rotation') continue;
        const half = (read(frame, index) * Math.PI) / 360;
        step[0] = step[1] = step[2] = 0;
        step[columns[index].axis] = Math.sin(half);
        step[3] = Math.cos(half);
        quat.multiply(turn, step, turn);
      }
      storeRotation(turn, values, frame);
    }
    channels.push({ path: 'rotation', values });
  }
  if (has('scale')) channels.push({ path: 'scale', values: readVectors('scale', [1, 1, 1]) });
  return channels;
}
