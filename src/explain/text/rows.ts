import { textError } from './errors.js';
import { type Item, isNumber, type Phrase } from './phrases.js';

interface Row {
  values: number[];
  line: number;
}

/** The numbers of some lists, less their labels and headings: rows of one length, or a single row for a flat list. */
export function readRows(lists: Phrase[], source: string): number[][] {
  const isOneBracket = lists.length === 1 && lists[0].depth > 0;
  let rows = lists.flatMap((phrase) => splitPhrase(phrase, lists.length === 1));
  if (!isOneBracket) rows = withoutHeadings(rows);
  const values = rows.flatMap((row) => row.values);
  const width = commonest(rows.map((row) => row.values.length));
  const odd = rows.find((row) => row.values.length !== width);
  if (odd === undefined) return width <= 2 || width === 8 ? [values] : rows.map((row) => row.values);
  // A console wraps a long list at any width, and code at any comma.
  const breaksAtCommas = /,[ \t]{0,80}\n/.test(source);
  const isWrapped = (odd === rows.at(-1) && odd.values.length < width) || breaksAtCommas;
  const hasRowMarks = lists.some(({ items, depth }) => (depth > 0 && !isOneBracket) || splitsAtSemicolons(items));
  const isWhole = values.length === 16 || (isOneBracket && (width !== 4 || (breaksAtCommas && values.length === 9)));
  if (isWrapped && !hasRowMarks && isWhole) return [values];
  const place = rows.indexOf(odd) + 1;
  const count = odd.values.length === 1 ? 'one number' : `${odd.values.length} numbers`;
  throw textError('no-matrix', `row ${place} has ${count}, but other rows have ${width}.`, { line: odd.line });
}

export function longestRun(items: Item[]): number {
  let [run, longest] = [0, 0];
  for (const item of items) {
    run = isNumber(item) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

/** Throws where `others`, which were taken for labels, or an open bracket, show that `lists` are not all of the cells. */
export function checkNothingIsMissing(lists: Phrase[], others: Phrase[], isCutShort: boolean): void {
  const rows = lists.flatMap((phrase) => splitPhrase(phrase, lists.length === 1));
  const count = rows.flatMap((row) => row.values).length;
  if (count === 0 || count >= 16) return;
  if (isCutShort) throw textError('no-matrix', `a bracket is still open after ${count} numbers. Is the end missing?`);
  const spoilt = others.find(({ items, depth, key }) => {
    if (key !== '' || items.length !== rows[0].values.length || !items.some(isNumber)) return false;
    return depth > 1 || items[0].line > rows[0].line || longestRun(items) === 2;
  });
  if (spoilt !== undefined) throw notANumber(spoilt.items.find((item) => !isNumber(item)) as Item);
}

function notANumber({ word, line }: Item): Error {
  if (word === '...' || word === '…')
    return textError('no-matrix', `'${word}' stands for numbers that were not printed.`, { line });
  return textError('no-matrix', `'${word.slice(0, 40)}' is not a number.`, { line, word });
}

/** A semicolon ends a row, as in MATLAB, unless it stands between every two numbers, as in a spreadsheet. */
function splitsAtSemicolons(items: Item[]): boolean {
  const later = items.filter((item, index) => index > 0 && isNumber(items[index - 1]) && isNumber(item));
  return later.some((item) => item.followsSemicolon) && !later.every((item) => item.followsSemicolon);
}

function splitPhrase({ items, depth }: Phrase, isAlone: boolean): Row[] {
  const named = inNamedOrder(items);
  if (named !== null) return [{ values: named, line: items[0].line }];
  // Outside brackets a line may begin with a label, but a lone sign or a misspelt number is none.
  const start = depth > 0 ? 0 : items.findIndex(isNumber);
  const bad = items.find(
    (item, index) => !isNumber(item) && index >= start - 1 && (index >= start || isMisspelt(item)),
  );
  if (bad !== undefined) throw notANumber(bad);

  const cells = items.slice(start);
  const atSemicolons = splitsAtSemicolons(cells);
  const rows: Row[] = [];
  cells.forEach(({ value, line, followsSemicolon }, index) => {
    const isFirst = index === 0 || (atSemicolons ? followsSemicolon : isAlone && line !== cells[index - 1].line);
    if (isFirst) rows.push({ values: [], line });
    rows[rows.length - 1].values.push(value as number);
  });
  return rows;
}

const isMisspelt = ({ word }: Item): boolean => /^[+-]$|^[+-]?\d*\.\d|^#/.test(word);

/** One vector's numbers in the order x, y, z, w, or `null` unless each has its name. Unreal and others write w first. */
export function inNamedOrder(items: Item[]): number[] | null {
  const cells = items.filter(isNumber);
  if (cells.length > 4 || cells.length < 3 || cells.some(({ component }) => component === undefined)) return null;
  const values = cells.map((_, part) => cells.find(({ component }) => component === part)?.value);
  if (!values.includes(undefined)) return values as number[];
  const names = cells.map(({ component }) => 'xyzw'[component as number]).join(', ');
  throw textError('no-matrix', `the numbers are named ${names}, which make no vector.`, { line: cells[0].line });
}

/** Drops a table's numbered columns and rows, and a short line of numbers above a whole 4 by 4. */
function withoutHeadings(rows: Row[]): Row[] {
  const counts = (values: number[]): boolean =>
    values.length >= 3 && values[0] <= 1 && values.every((value, index) => value === Math.abs(values[0]) + index);
  let body = rows;
  const [head, ...rest] = rows;
  if (rest.length >= 3 && counts(head.values)) {
    if (rest.length === 4 || rest.every((row) => row.values.length === head.values.length + 1)) body = rest;
  }
  const width = body === rows ? 5 : head.values.length + 1;
  if (body.every((row) => row.values.length === width) && counts(body.map((row) => row.values[0]))) {
    return body.map((row) => ({ ...row, values: row.values.slice(1) }));
  }
  const isWhole = rest.length === 4 && rest.every((row) => row.values.length === 4);
  return isWhole && head.values.length < 3 ? rest : body;
}

function commonest(lengths: number[]): number {
  const counts = new Map<number, number>();
  for (const length of lengths) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0])[0];
}
