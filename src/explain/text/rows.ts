import { textError } from './errors.js';
import { inOrder } from './labels.js';
import { namedOrder } from './names.js';
import { type Cell, type Item, isCell, type Phrase } from './phrases.js';

/** A phrase that holds data, and its numbers. */
export interface List extends Phrase {
  cells: Cell[];
}

/** A lone sign, a misspelt number or a spreadsheet's error, none of which is a label. */
const MISSPELT = /^[+-]$|^[+-]?\d*\.\d|^#/;

/** The phrase's numbers: in the order x, y, z, w where each has its name. A word among them is an error. */
export function listOf(phrase: Phrase): List {
  const { items, depth } = phrase;
  const cells = items.filter(isCell);
  const order = namedOrder(cells);
  if (order !== undefined) return { ...phrase, cells: inOrder(cells, order) };
  // Outside brackets, a line may begin with its label.
  const start = depth > 0 ? 0 : items.findIndex(isCell);
  checkAreCells(items.slice(MISSPELT.test(items[start - 1]?.word ?? '') ? start - 1 : start));
  return { ...phrase, cells };
}

export function checkAreCells(items: Item[]): void {
  const { word, line } = items.find((item) => !isCell(item)) ?? {};
  if (word === undefined) return;
  const fault = word === '...' || word === '…' ? 'stands for numbers that were not printed' : 'is not a number';
  throw textError('no-matrix', `'${word.slice(0, 40)}' ${fault}.`, { line, word });
}

/** A semicolon ends a row, as in MATLAB, unless it stands between every two numbers, as in a spreadsheet. */
function hasRowEnds({ cells }: List): boolean {
  return new Set(cells.slice(1).map((cell) => cell.followsSemicolon)).size === 2;
}

/** Each list is a row, unless semicolons split it. A list that stands alone has a row on each line. */
export function printedRows(lists: List[]): Cell[][] {
  return lists.flatMap((list) => {
    const { cells } = list;
    const isSplit = hasRowEnds(list);
    const isOnNewLine = (at: number): boolean => lists.length === 1 && cells[at].line > cells[at - 1].line;
    const starts = [...cells.keys()].filter(
      (at) => at === 0 || (isSplit ? cells[at].followsSemicolon : isOnNewLine(at)),
    );
    return starts.map((start, row) => cells.slice(start, starts[row + 1]));
  });
}

/** The numbers of some lists, less their headings: rows of one length, or a single row for a flat list. */
export function readRows(lists: List[], source: string): number[][] {
  const isOneBracket = lists.length === 1 && lists[0].depth > 0;
  const printed = isOneBracket ? printedRows(lists) : withoutHeadings(printedRows(lists));
  const rows = printed.map((cells) => cells.map(({ value }) => value));
  const [values, width] = [rows.flat(), commonest(rows.map((row) => row.length))];
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd < 0) return width <= 2 || width === 8 ? [values] : rows;

  // A console wraps a long list at any width, and code at any comma.
  const breaksAtCommas = /,[ \t]{0,80}\n/.test(source);
  const isWrapped = breaksAtCommas || (odd === rows.length - 1 && rows[odd].length < width);
  const hasRowMarks = lists.some((list) => (list.depth > 0 && !isOneBracket) || hasRowEnds(list));
  const isWhole = values.length === 16 || (isOneBracket && (width !== 4 || (breaksAtCommas && values.length === 9)));
  if (isWrapped && isWhole && !hasRowMarks) return [values];
  const count = rows[odd].length === 1 ? 'one number' : `${rows[odd].length} numbers`;
  const fault = `row ${odd + 1} has ${count}, but other rows have ${width}.`;
  throw textError('no-matrix', fault, { line: printed[odd][0].line });
}

/** Drops a table's numbered columns and rows, and a short line of numbers above a whole 4 by 4. */
function withoutHeadings(rows: Cell[][]): Cell[][] {
  const countsUp = (cells: Cell[]): boolean =>
    cells.length >= 3 && [0, 1].some((first) => cells.every(({ value }, at) => value === first + at));
  const haveWidth = (some: Cell[][], width: number): boolean => some.every((row) => row.length === width);
  const [head = [], ...rest] = rows;
  const isHeaded = countsUp(head) && (rest.length === 4 || (rest.length >= 3 && haveWidth(rest, head.length + 1)));
  const [body, numberedWidth] = isHeaded ? [rest, head.length + 1] : [rows, 5];
  if (haveWidth(body, numberedWidth) && countsUp(body.map((row) => row[0]))) return body.map((row) => row.slice(1));
  return head.length < 3 && rest.length === 4 && haveWidth(rest, 4) ? rest : body;
}

function commonest(lengths: number[]): number {
  const counts = new Map<number, number>();
  for (const length of lengths) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0])[0];
}
