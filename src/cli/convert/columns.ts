import { textError } from '../../explain/text/errors.js';
import { listOf, readable } from './cells.js';

/** Robotics files name the frames between the stem and the axis, as EuRoC's `p_RS_R_x` and `q_RS_w` do. */
const FRAMES = '(?: \\w{1,2}){0,2}';
const POSITION = `|[pt]${FRAMES}|pos|position|loc|location|translation|trans|point|coord|center|centre`;
const ROTATION = `q${FRAMES}|quat|quaternion|r|rot|rotation|orientation`;

/** What may stand beside x, y and z in a column's name, by what the columns hold. */
const STEMS = {
  point: POSITION,
  direction: `d|dir|direction|${POSITION}`,
  normal: `n|nor|norm|normal|${POSITION}`,
  rotation: ROTATION,
};

/** A column's name without case, marks or unit: `Position.X (m)` is `position x`. */
function plainName(cell: string): string {
  const words = readable(cell)
    .slice(0, 100)
    .replace(/\([^)]*\)|\[[^\]]*\]/g, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  const name =
    words
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join(' ') ?? '';
  return name.replace(/ (?:m|cm|mm|km|ft|in|meters|metres)$/, '');
}

/** The columns named for each of `letters` with one of `stems`, or `null`. Two such sets are ambiguous. */
function findSet(header: string[], stems: string, letters: string): number[] | null {
  const names = header.map(plainName);
  const leading = new RegExp(`^(?:(?:.* )?(?=\\w\\w|\\w ))?(${stems}) ?[${letters}]$`);
  const trailing = new RegExp(`^[${letters}] ?(${stems})$`);
  const firsts = new Map(names.map((name, place) => [name, place] as const).reverse());
  const sets = names.flatMap((name) => {
    const isLeading =
      name.endsWith('x') && leading.test(name) && !(name.includes(' ') && leading.exec(name)?.[1] === '');
    if (!isLeading && !(name.startsWith('x') && trailing.test(name))) return [];
    const places = [...letters].map(
      (letter) => firsts.get(isLeading ? name.slice(0, -1) + letter : letter + name.slice(1)) ?? -1,
    );
    return places.includes(-1) ? [] : [places];
  });
  if (sets.length > 1) {
    const [first, second] = sets.map((places) => places.map((place) => readable(header[place])).join(','));
    throw textError('ambiguous', `both ${first} and ${second} could be meant. Name the columns with --columns.`);
  }
  return sets[0] ?? null;
}

/** True for a row that names an x, a y and a z, or the cells of a matrix. */
export function looksLikeHeader(cells: string[]): boolean {
  const names = cells.map(plainName);
  return [...'xyz'].every((letter) =>
    names.some((name) => new RegExp(`^${letter}\\b|(?:^| |^\\w)${letter}$`).test(name)),
  );
}

/** The header's columns for a vector (x, y, z), a rotation (x, y, z, w) or a pose (both), or `null`. */
export function columnsByName(header: string[], holds: keyof typeof STEMS | 'pose'): number[] | null {
  if (holds === 'rotation') return findSet(header, ROTATION, 'xyzw') ?? findSet(header, '', 'xyzw');
  if (holds === 'direction' || holds === 'normal') {
    return findSet(header, STEMS[holds].slice(0, -POSITION.length - 1), 'xyz') ?? findSet(header, POSITION, 'xyz');
  }
  const position = findSet(header, POSITION, 'xyz');
  const rotation = holds === 'pose' ? findSet(header, ROTATION, 'xyzw') : null;
  return position === null ? rotation : [...position, ...(rotation ?? [])];
}

/** The columns that `--columns` lists, by name in any letter case, or by number from 1. */
export function columnsByList(list: string[], header: string[] | null): number[] {
  const names = header?.map((cell) => readable(cell).toLowerCase()) ?? [];
  const places = list.map((wanted) => {
    const place = names.indexOf(wanted.toLowerCase());
    if (place !== names.lastIndexOf(wanted.toLowerCase()))
      throw textError('ambiguous', `two columns are named '${wanted}'.`);
    if (place >= 0) return place;
    if (/^[1-9]\d{0,5}$/.test(wanted)) return Number(wanted) - 1;
    const known = header === null ? 'The file has no header: use numbers from 1' : `The columns are ${listOf(header)}`;
    throw textError('unknown-name', `no column is named '${wanted}'. ${known}.`);
  });
  if (new Set(places).size < places.length) throw textError('out-of-range', '--columns names a column twice.');
  return places;
}

/**
 * The chosen columns of a rotation or a pose, with the quaternion's last and as x, y, z, w, or `null` unless their
 * names show which those are. They may end in those letters, or count from `q0`, which is w.
 */
export function inQuaternionOrder(places: number[], header: string[]): number[] | null {
  const partOf = (place: number): string => {
    const index = /^\W*(?:q|quat\w*)\W?([0-3])\W?$/i.exec(readable(header[place] ?? ''))?.[1];
    return index ? 'wxyz'[Number(index)] : (/^[xyzw](?= )|[xyzw]$/.exec(plainName(header[place] ?? ''))?.[0] ?? '');
  };
  const stemOf = (place: number): string => plainName(header[place] ?? '').replace(/^[xyzw] | ?[xyzw0-3]$/, '');
  const w = places.find((place) => partOf(place) === 'w');
  if (w === undefined) return null;
  const parts = [...'xyzw'].map((part) =>
    places.findLast((place) => partOf(place) === part && stemOf(place) === stemOf(w)),
  );
  return parts.includes(undefined)
    ? null
    : [...places.filter((place) => !parts.includes(place)), ...(parts as number[])];
}

/** The columns besides `used` that seem to depend on the axes too, and so will be wrong once the others are converted. */
export function otherAxisColumns(header: string[], used: number[]): string[] {
  const dependsOnAxes = /^(?:roll|pitch|yaw|heading|q ?[0-3w]|w)$|(?:^| |^\w|^rot|^vel|^scale)[xyz]\d*$|^[xyz] /;
  return header.filter((cell, place) => !used.includes(place) && dependsOnAxes.test(plainName(cell)));
}
