import { show } from '../../animation/model/names.js';
import type { Vec3 } from '../../types/index.js';
import type { Lines } from './lines.js';

/** One column of the motion. */
export interface Column {
  readonly kind: 'position' | 'rotation' | 'scale';
  readonly axis: number;
}

/** A joint, or an end site, which has no columns. */
export interface MocapJoint {
  readonly name: string;
  readonly parent: number;
  offset?: Vec3;
  columns?: Column[];
}

const COLUMN = /^([xyz])(position|rotation|scale)$/i;

/** Reads from `HIERARCHY` through `MOTION`. The joints come in the order of their `CHANNELS`, parents first. */
export function readHierarchy(lines: Lines): { joints: MocapJoint[]; byColumn: number[] } {
  const first = lines.word();
  if (first.toUpperCase() !== 'HIERARCHY') lines.unexpected(first, 'HIERARCHY', ' Is it a BVH file?');
  const joints: MocapJoint[] = [];
  const byColumn: number[] = [];
  const open: number[] = [];

  const begin = (name: string): void => {
    lines.checkLimit(joints.length + 1, 'joints');
    lines.checkLimit(open.length + 1, 'levels of joints');
    const brace = lines.word();
    if (brace !== '{') lines.unexpected(brace, `"{" to begin ${show(name)}`);
    open.push(joints.push({ name, parent: open.at(-1) ?? -1 }) - 1);
  };
  const readName = (): string => lines.wordsWhile((word) => word !== '{').join(' ');

  for (;;) {
    const word = lines.word();
    const keyword = word.toUpperCase();
    if (open.length === 0) {
      if (keyword === 'MOTION' && joints.length > 0) return { joints, byColumn };
      if (keyword !== 'ROOT') lines.unexpected(word, joints.length > 0 ? 'MOTION' : 'ROOT');
      begin(readName());
      continue;
    }
    const index = open[open.length - 1];
    const joint = joints[index];
    const name = show(joint.name);
    if (keyword === 'JOINT') {
      begin(readName());
    } else if (keyword === 'END' || keyword === 'ENDSITE') {
      readName();
      begin(`${joint.name}_End`);
    } else if (keyword === 'OFFSET') {
      if (joint.offset) lines.fail(`${name} has a second OFFSET.`);
      joint.offset = readOffset(lines);
    } else if (keyword === 'CHANNELS') {
      if (joint.columns) lines.fail(`${name} has a second list of CHANNELS.`);
      joint.columns = readColumns(lines);
      byColumn.push(index);
    } else if (keyword === '}') {
      if (!joint.offset) lines.fail(`${name} ends without an OFFSET.`);
      open.pop();
    } else {
      lines.unexpected(word, `OFFSET, CHANNELS, JOINT, End Site or the "}" that ends ${name}`);
    }
  }
}

function readOffset(lines: Lines): Vec3 {
  const words = lines.wordsWhile((word) => !/^(}|channels|joint|end|endsite)$/i.test(word));
  const numbers = words.map((word) => lines.number(word, 'OFFSET'));
  if (numbers.length !== 3) lines.fail(`OFFSET needs 3 numbers, and has ${numbers.length}.`);
  return numbers as Vec3;
}

function readColumns(lines: Lines): Column[] {
  const [stated = '', ...words] = lines.wordsWhile((word) => !/^(}|offset|joint|end|endsite)$/i.test(word));
  if (!/^\d+$/.test(stated)) lines.fail('CHANNELS needs their count, and then their names.');
  const columns = words.map((word): Column => {
    const [, axis, kind] =
      COLUMN.exec(word.toLowerCase()) ?? lines.unexpected(word, 'a channel, such as Xposition or Zrotation');
    return { kind: kind as Column['kind'], axis: 'xyz'.indexOf(axis) };
  });
  if (columns.length !== Number(stated))
    lines.fail(`CHANNELS counts ${show(Number(stated))}, and names ${columns.length}.`);
  // Rotations may come back to an axis, as Z X Z does.
  const others = columns.filter(({ kind }) => kind !== 'rotation').map(({ kind, axis }) => kind + axis);
  if (new Set(others).size < others.length) lines.fail('CHANNELS names a position or a scale twice.');
  return columns;
}
