import { textError } from './errors.js';
import { componentOf, isOrder } from './labels.js';
import type { Cell } from './phrases.js';

/** Names with a row and a column: `m03`, `M41` and `_41`; `m[0][3]`; Assimp's `a4`. Or with a place: `[12]`; `12:`. */
const INDEXED = [
  /\b(?:[a-z_]|_m)([0-4])([0-4])$/i,
  /\[([0-4])\]\[([0-4])\]$/,
  /\b([a-d])([1-4])$/i,
  /\[(\d\d?)\]$/,
  /^(\d\d?)$/,
];
/** The six numbers of a matrix of the plane, in CSS and the canvas. */
export const CANVAS = ['a', 'b', 'c', 'd', 'e', 'f'];

/** The cells that have `names`, which are patterns, where there is one of each. */
export function cellsNamed(cells: Cell[], names: string[]): Cell[] | undefined {
  const patterns = names.map((name) => new RegExp(`\\b(?:${name})$`, 'i'));
  const found = patterns.map((pattern) => cells.filter(({ name }) => pattern.test(name)));
  return found.every((each) => each.length === 1) ? found.flat() : undefined;
}

/** The order of one vector's cells, such as `'wxyz'`, where each has its name. */
export function namedOrder(cells: Cell[]): string | undefined {
  if (cells.length !== 3 && cells.length !== 4) return undefined;
  const letters = cells.map(({ name }) => componentOf(name)?.letter);
  if (letters.includes(undefined)) return undefined;
  if (isOrder(letters.join(''))) return letters.join('');
  const fault = `the numbers are named ${letters.join(', ')}, which make no vector.`;
  throw textError('no-matrix', fault, { line: cells[0].line });
}

/** The rows that the cells' names put them in, as in a debugger's watch window. A flat list has one cell in each. */
export function namedRows(all: Cell[]): Cell[][] | undefined {
  const pattern = INDEXED.find((each) => all.filter(({ name }) => each.test(name)).length >= 9);
  if (pattern === undefined) return cellsNamed(all, CANVAS)?.map((cell) => [cell]);
  const cells = all.filter(({ name }) => pattern.test(name));
  const indexOf = (text: string): number => (/\d/.test(text) ? Number(text) : CANVAS.indexOf(text.toLowerCase()));
  const indices = cells.map(({ name }) => (pattern.exec(name) as string[]).slice(1).map(indexOf));
  // An array of arrays, opened in a debugger, counts from zero again in each.
  const width = [3, 4].find((each) => indices.every((place, at) => place.join() === `${at % each}`));
  const places = indices.map(([row, column = 0], at) => (width ? [Math.floor(at / width), row] : [row, column]));
  const [firstRow, firstColumn] = [0, 1].map((side) => (places.some((place) => place[side] === 0) ? 0 : 1));

  const rows: Cell[][] = [];
  for (const [at, cell] of cells.entries()) {
    const [row, column] = [places[at][0] - firstRow, places[at][1] - firstColumn];
    rows[row] ??= [];
    rows[row][column] ??= cell;
    const { value } = rows[row][column];
    if (Object.is(value, cell.value)) continue;
    throw textError('ambiguous', `${cell.name} is both ${value} and ${cell.value}. Give one matrix at a time.`);
  }
  const [found, expected] = [rows.flat().length, rows.length * Math.max(...rows.flatMap((row) => row.length))];
  if (found === expected) return rows;
  throw textError('no-matrix', `the cells' names call for ${expected} numbers, but there are ${found}.`);
}
