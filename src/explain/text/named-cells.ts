import { textError } from './errors.js';
import { readNumber } from './numbers.js';

/** Numbers that were found by their names. */
export interface NamedCells {
  rows: number[][];
  /** True for names such as `M41`, which the libraries that use row vectors give to the translation. */
  countsFromOne: boolean;
  /** The text without them. */
  rest: string;
}

interface Cell {
  name: string;
  place: number[];
  value: number;
}

const VALUE = String.raw`["']?(?:[ \t]{0,80}[:=]>?[ \t]{0,80}|[ \t]{1,80})["']?([^\s,;"'(){}[\]]+)`;
const named = (name: string): RegExp => new RegExp(name + VALUE, 'gi');

/** `m03`, `M41`, `_41`; `m[0][3]`, `m(0, 3)`; Assimp's `a4`. */
const gridNames = (): RegExp[] => [
  named(String.raw`\b(?:[a-z_]|_m)([0-4])([0-4])`),
  named(String.raw`[[(]([0-4])(?:\]\[|, ?)([0-4])[\])]`),
  named(String.raw`\b([a-d])([1-4])`),
];

/** `[12]`; `12:` and `"12":`. */
const listNames = (): RegExp[] => [named(String.raw`\[(\d\d?)\]`), named(String.raw`(?<![\w.])(\d\d?)(?="?:)`)];

/**
 * The cells of a debugger's watch window or a printed object, put in order by their names, or `null` if the text is
 * not of that kind. Such text shows much else beside them, which is ignored.
 */
export function readNamedCells(text: string): NamedCells | null {
  for (const pattern of gridNames()) {
    const cells = cellsMatching(text, pattern);
    if (cells.length >= 9) return { ...arrange(cells), rest: text.replace(pattern, ' ') };
  }
  for (const pattern of listNames()) {
    const cells = cellsMatching(text, pattern);
    if (cells.length >= 9) return { rows: nestedRows(cells) ?? arrange(cells).rows, countsFromOne: false, rest: '' };
  }
  const canvas = cellsMatching(text, named(String.raw`\b([a-f])(?="?\s?[:=])`));
  return canvas.length === 6 ? { ...arrange(canvas), rest: '' } : null;
}

/** The values of `fx`, `fy`, `cx` and `cy`, where the text names one of each. */
export function readNamedIntrinsics(text: string): number[] | undefined {
  const found = ['f_?x|fl_x', 'f_?y|fl_y', 'c_?x|ppx', 'c_?y|ppy'].map((names) =>
    cellsMatching(text, named(String.raw`\b(?:${names})`)),
  );
  return found.every((cells) => cells.length === 1) ? found.map(([{ value }]) => value) : undefined;
}

function cellsMatching(text: string, pattern: RegExp): Cell[] {
  return [...text.matchAll(pattern)].flatMap(([whole, ...groups]) => {
    const word = groups.pop() as string;
    const value = word === 'null' ? Number.NaN : readNumber(word);
    const place = groups.map((index) => (/\d/.test(index) ? Number(index) : Number.parseInt(index, 16) - 10));
    const name = whole.slice(0, -word.length).replace(/[\s"':=>]+$/, '');
    return value === undefined ? [] : [{ name, place: place.length === 1 ? [0, ...place] : place, value }];
  });
}

/** An array of arrays, opened in a debugger, counts from zero again in each. */
function nestedRows(cells: Cell[]): number[][] | null {
  const width = [3, 4].find((each) => cells.every(({ place }, index) => place[1] === index % each));
  if (width === undefined) return null;
  const values = cells.map(({ value }) => value);
  return values.flatMap((_, index) => (index % width === 0 ? [values.slice(index, index + width)] : []));
}

function arrange(cells: Cell[]): Omit<NamedCells, 'rest'> {
  const [firstRow, firstColumn] = [0, 1].map((side) => (cells.some(({ place }) => place[side] === 0) ? 0 : 1));
  const rows: number[][] = [];
  for (const { name, place, value } of cells) {
    const [row, column] = [place[0] - firstRow, place[1] - firstColumn];
    rows[row] ??= [];
    if (column in rows[row] && !Object.is(rows[row][column], value)) {
      throw textError('ambiguous', `${name} is both ${rows[row][column]} and ${value}. Give one matrix at a time.`);
    }
    rows[row][column] = value;
  }
  const found = rows.flat().length;
  const expected = rows.length * Math.max(...rows.map((row) => row.length).filter(Boolean));
  if (found < expected)
    throw textError('no-matrix', `the cells' names call for ${expected} numbers, but there are ${found}.`);
  return { rows, countsFromOne: firstRow === 1 && rows.length === 4 };
}
