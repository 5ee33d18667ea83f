import { textError } from './errors.js';
import { type Item, type Phrase, readPhrases } from './phrases.js';

interface Row {
  values: number[];
  line: number;
}

const isNumber = (item: Item): boolean => item.value !== undefined;

/**
 * The numbers of tidied text, less its titles and labels: rows of one length, or a single row for a flat list.
 * Whatever might be a cell but is no number is an error, since dropping it would leave a smaller matrix.
 */
export function readRows(text: string): number[][] {
  const { phrases, isCutShort } = readPhrases(withoutIndices(text));
  const lists = phrases.filter(isList);
  const named = lists.length <= 4 ? inNamedOrder(lists.flatMap(({ items }) => items)) : null;
  if (named !== null) return [named];
  const isOneBracket = lists.length === 1 && lists[0].depth > 0;
  let rows = lists.flatMap((phrase) => splitPhrase(phrase, lists.length === 1));
  if (!isOneBracket) rows = withoutHeadings(rows);

  const values = rows.flatMap((row) => row.values);
  if (values.length > 0 && values.length < 16) {
    if (isCutShort)
      throw textError('no-matrix', `a bracket is still open after ${values.length} numbers. Is the end missing?`);
    const spoilt = phrases.find((phrase) => !lists.includes(phrase) && isSpoiltRow(phrase, rows[0]));
    if (spoilt !== undefined) throw notANumber(spoilt.items.find((item) => !isNumber(item)) as Item);
  }

  const width = commonest(rows.map((row) => row.values.length));
  const odd = rows.find((row) => row.values.length !== width);
  if (odd === undefined) return width <= 2 || width === 8 ? [values] : rows.map((row) => row.values);
  // A console wraps a long list at any width, and code at any comma.
  const breaksAtCommas = /,[ \t]{0,80}\n/.test(text);
  const isWrapped = (odd === rows.at(-1) && odd.values.length < width) || breaksAtCommas;
  const hasRowMarks = lists.some(({ items, depth }) => (depth > 0 && !isOneBracket) || splitsAtSemicolons(items));
  const isWhole = values.length === 16 || (isOneBracket && (width !== 4 || (breaksAtCommas && values.length === 9)));
  if (isWrapped && !hasRowMarks && isWhole) return [values];
  const place = rows.indexOf(odd) + 1;
  const count = odd.values.length === 1 ? 'one number' : `${odd.values.length} numbers`;
  throw textError('no-matrix', `row ${place} has ${count}, but other rows have ${width}.`, { line: odd.line });
}

/** Drops `[3]`, R's `[3,]` and `[,3]`, and a count or a size in brackets after a name: `pose (2)`, `Mat(4, 4)`. */
function withoutIndices(text: string): string {
  return text.replace(/\[(?:\d+,?|,\d+)\]|^([^([\n]{0,200}\p{L} {0,3})\(\d+(?:, ?\d+)?\)/gmu, '$1 ');
}

/** Three numbers in a row are data whatever stands beside them. Fewer, with a word or a key, are a label. */
function isList({ items, isKeyed }: Phrase): boolean {
  return longestRun(items) >= 3 || (!isKeyed && items.every(isNumber));
}

function longestRun(items: Item[]): number {
  let [run, longest] = [0, 0];
  for (const item of items) {
    run = isNumber(item) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

/** True for what looks like a label, but has the shape and the place of a row. */
function isSpoiltRow({ items, depth, isKeyed }: Phrase, first: Row): boolean {
  if (isKeyed || items.length !== first.values.length || !items.some(isNumber)) return false;
  return depth > 1 || items[0].line > first.line || longestRun(items) === 2;
}

function notANumber({ word, line }: Item): Error {
  if (word === '...' || word === '…')
    return textError('no-matrix', `'${word}' stands for numbers that were not printed.`, { line });
  return textError('no-matrix', `'${word.slice(0, 40)}' is not a number.`, { line });
}

/** A semicolon ends a row, as in MATLAB, unless it stands between every two numbers, as in a spreadsheet. */
function splitsAtSemicolons(items: Item[]): boolean {
  const later = items.filter((item, index) => index > 0 && isNumber(items[index - 1]) && isNumber(item));
  return later.some((item) => item.followsSemicolon) && !later.every((item) => item.followsSemicolon);
}

function splitPhrase({ items, depth }: Phrase, isAlone: boolean): Row[] {
  // Outside brackets a line may begin with a label, but a lone sign or a misspelt number is none.
  const start = depth > 0 ? 0 : items.findIndex(isNumber);
  const bad = items.find(
    (item, index) => !isNumber(item) && index >= start - 1 && (index >= start || isMisspelt(item)),
  );
  if (bad !== undefined) throw notANumber(bad);

  const cells = items.slice(start);
  const named = inNamedOrder(cells);
  if (named !== null) return [{ values: named, line: cells[0].line }];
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
function inNamedOrder(items: Item[]): number[] | null {
  const cells = items.filter(isNumber);
  if (cells.length > 4 || cells.length === 0 || cells.some(({ component }) => component === undefined)) return null;
  return cells.sort((a, b) => (a.component as number) - (b.component as number)).map(({ value }) => value as number);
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
