import { textError } from '../../explain/text/errors.js';
import { listOf, readable } from './cells.js';

/** Robotics files name the frames between the stem and the axis, as EuRoC's `p_RS_R_x` and `q_RS_w` do. */
const FRAMES = '(?: \\w{1,2}){0,2}';
const POSITION = `|[pt]${FRAMES}|pos|position|loc|location|translation|trans|point|coord|center|centre`;
const ROTATION = `q${FRAMES}|quat|quaternion|r|rot|rotation|orientation`;

/** What may stand beside x, y and z in a column's name, by what the columns hold: the first choice, and the second. */
const STEMS = {
  point: [POSITION],
  direction: ['d|dir|direction', POSITION],
  normal: ['n|nor|norm|normal', POSITION],
  rotation: [ROTATION, ''],
};

/** A column's name without case, marks or unit: `Position.X (m)` is `position x`. */
function plainName(cell: string): string {
  const name = readable(cell).slice(0, 100);
  const spaced = name.replace(/\([^)]*\)|\[[^\]]*\]/g, '').replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return words.join(' ').replace(/ (?:m|cm|mm|km|ft|in|meters|metres)$/, '');
}

/** Each set of names that differ only in `letters`, after one of `stems` (`cam pos x`) or before it (`x pos`). */
function setsOf(names: string[], stems: string, letters: string): number[][] {
  const [endsInX, startsWithX] = [new RegExp(`(?:^| (?=\\w.))(?:${stems}) ?x$`), new RegExp(`^x ?(?:${stems})$`)];
  const firsts = new Map(names.map((name, place) => [name, place] as const).reverse());
  return names.flatMap((name) => {
    const x = endsInX.test(name) ? /x$/ : startsWithX.test(name) ? /^x/ : null;
    const places = [...letters].map((letter) => (x && firsts.get(name.replace(x, letter))) ?? -1);
    // Beside qx, qy and qz, the fourth may be a bare w.
    if (places[3] === -1 && name.startsWith('q')) places[3] = firsts.get('w') ?? -1;
    return places.includes(-1) ? [] : [places];
  });
}

/** True for a row that names an x, a y and a z. */
export function looksLikeHeader(cells: string[]): boolean {
  const names = cells.map(plainName);
  const patterns = [...'xyz'].map((letter) => new RegExp(`^${letter}\\b|(?:^| |^\\w)${letter}$`));
  return patterns.every((pattern) => names.some((name) => pattern.test(name)));
}

/** The header's columns for a vector (x, y, z), a rotation (x, y, z, w) or a pose (both), or none. */
export function columnsByName(header: string[], holds: keyof typeof STEMS | 'pose'): number[] {
  const find = (choices: string[], letters: string): number[] => {
    const sets = choices
      .map((stems) => setsOf(header.map(plainName), stems, letters))
      .find((found) => found.length > 0);
    if (sets === undefined || sets.length === 1) return sets?.[0] ?? [];
    const [first, second] = sets.map((places) => places.map((place) => readable(header[place])).join(','));
    throw textError('ambiguous', `both ${first} and ${second} could be meant. Name the columns with --columns.`);
  };
  if (holds === 'pose') return [...find([POSITION], 'xyz'), ...find([ROTATION], 'xyzw')];
  return find(STEMS[holds], holds === 'rotation' ? 'xyzw' : 'xyz');
}

/** The columns that `--columns` lists, by name in any letter case, or by number from 1. */
export function columnsByList(list: string, header: string[] | null): number[] {
  const names = header?.map((cell) => readable(cell).toLowerCase()) ?? [];
  const places = list.split(',').map((entry) => {
    const wanted = entry.trim();
    const [place, last] = [names.indexOf(wanted.toLowerCase()), names.lastIndexOf(wanted.toLowerCase())];
    if (place !== last) throw textError('ambiguous', `two columns are named '${wanted}'.`);
    if (place >= 0) return place;
    if (/^[1-9]\d{0,5}$/.test(wanted)) return Number(wanted) - 1;
    const known = header === null ? 'The file has no header: use numbers from 1' : `The columns are ${listOf(header)}`;
    throw textError('unknown-name', `no column is named '${wanted}'. ${known}.`);
  });
  if (new Set(places).size < places.length) throw textError('out-of-range', '--columns names a column twice.');
  return places;
}

/** Those of `places` whose names make them a quaternion's x, y, z and w. Names that count from `q0` have w first. */
export function quaternionAmong(places: number[], header: string[]): number[] | undefined {
  // Where a position's columns have the same names, they come first.
  const lastFirst = places.toReversed();
  const names = lastFirst.map((place) => {
    const index = /^\W*(?:q|quat\w*)\W?([0-3])\W?$/i.exec(readable(header[place] ?? ''))?.[1];
    return index ? `q${'wxyz'[Number(index)]}` : plainName(header[place] ?? '');
  });
  return setsOf(names, '.*', 'xyzw')[0]?.map((at) => lastFirst[at]);
}

/** The columns besides `used` that seem to depend on the axes too, and so will be wrong once the others are converted. */
export function otherAxisColumns(header: string[], used: number[]): string[] {
  const dependsOnAxes = /^(?:roll|pitch|yaw|heading|q ?[0-3w]|w)$|(?:^| |^\w|^rot|^vel|^scale)[xyz]\d*$|^[xyz] /;
  return header.filter((cell, place) => !used.includes(place) && dependsOnAxes.test(plainName(cell)));
}
