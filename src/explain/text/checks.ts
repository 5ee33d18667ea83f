import { textError } from './errors.js';
import { roleOf } from './labels.js';
import { readNumber } from './numbers.js';
import { hasRun, isCell, type Phrase } from './phrases.js';
import { checkAreCells, type List, printedRows } from './rows.js';

/** A step of a CSS or SVG transform. */
const STEP = /\b(?:translate|rotate|scale|skew|perspective)(?:[XYZ]|3d)?\(/;
/** An accountant's negative number, `(0.5)`, as a spreadsheet's cell. */
const BRACKETED = /(?<=[;,\t])\(\d+[.,]\d+\)(?=[;,\t]|$)|^\(\d+[.,]\d+\)(?=[;,\t])/m;
/** pandas leaves the corner above its row numbers empty. */
const NUMBERED_COLUMNS = /^,0,1,2(?:,3)?$/;
/** Three numbers, each with a unit or a short name: `1m 2m 3m`, `1 dy 2 dz 3`. */
const THREE_MEASURES = /^(?:(?:[a-z_]{1,3} )*[-+]?\.?\d\S*(?: |$)){3}/i;

const isNumeric = (cell: string): boolean => readNumber(cell.replaceAll('"', '')) !== undefined;

/** Throws for what changes a matrix but would be lost in splitting the text: a step, a sign or an empty cell. */
export function checkCells(text: string, untidied: string): void {
  const [step] = STEP.exec(untidied) ?? [];
  if (step) throw textError('no-matrix', `'${step}…)' is a step, not a matrix. Paste the computed matrix alone.`);
  const bracketed = BRACKETED.exec(text);
  if (bracketed !== null) {
    const [word, line] = [bracketed[0], text.slice(0, bracketed.index).split('\n').length];
    throw textError('no-matrix', `'${word}' is not a number. If it is negative, write a minus sign.`, { line, word });
  }
  for (const separator of ['\t', ';', ',']) checkNoCellIsEmpty(text, separator);
}

/** The other cells would slide into a smaller matrix. A column that is empty from top to bottom is only a gap. */
function checkNoCellIsEmpty(text: string, separator: string): void {
  const rows = text
    .split('\n')
    .map((line, index) => ({ line: index + 1, cells: line.split(separator).map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.length >= 3 && cells.some(isNumeric) && !NUMBERED_COLUMNS.test(cells.join()))
    .filter(({ cells }) => cells.every((cell) => cell === '' || isNumeric(cell)));
  const filled = rows.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell === '' ? [] : [column])));
  // Tabs also pad columns, and then their count differs from line to line.
  const isPadded = separator === '\t' && rows.some(({ cells }) => cells.length !== rows[0].cells.length);
  if (isPadded || filled.length >= 16) return;
  for (const { line, cells } of rows) {
    const empty = cells.findIndex((cell, column) => cell === '' && filled.includes(column));
    if (empty < 0 || empty > cells.findLastIndex(isNumeric)) continue;
    throw textError('no-matrix', `column ${empty + 1} is empty. If it is zero, write 0.`, { line });
  }
}

/** Throws where the `others`, which were taken for labels, hold an open bracket, a spoilt row or a translation. */
export function checkNothingIsMissing(lists: List[], others: Phrase[]): void {
  const rows = printedRows(lists);
  const count = rows.flat().length;
  if (count === 0 || count >= 16) return;
  const isCutShort = others[others.length - 1].depth > 0;
  if (isCutShort) throw textError('no-matrix', `a bracket is still open after ${count} numbers. Is the end missing?`);
  for (const { items, depth, key } of others) {
    const isLikeRow = key === '' && items.length === rows[0].length && items.some(isCell);
    if (isLikeRow && (depth > 1 || items[0].line > rows[0][0].line || hasRun(items, 2))) checkAreCells(items);
  }
  const words = others.flatMap(({ key, items }) => [key, ...items.map(({ word }) => word)]).filter(Boolean);
  for (const [at, word] of words.entries()) {
    const namesMove = count < 12 && (roleOf(word) === 'translation' || /^[td]_?x$/i.test(word));
    if (!namesMove || !THREE_MEASURES.test(words.slice(at + 1, at + 10).join(' '))) continue;
    throw textError(
      'no-matrix',
      `'${word.slice(0, 40)}' seems to begin a translation. Write t: and three bare numbers.`,
    );
  }
}
