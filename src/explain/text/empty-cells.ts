import { textError } from './errors.js';
import { readNumber } from './numbers.js';

/** pandas leaves the corner above its row numbers empty. */
const NUMBERED_COLUMNS = /^,0,1,2(?:,3)?$/;

/**
 * Throws for an empty cell among a spreadsheet's numbers, which would let the others slide into a smaller matrix.
 * A column that is empty from top to bottom is only a gap.
 */
export function checkNoCellIsEmpty(text: string): void {
  for (const separator of ['\t', ';', ',']) {
    const rows = text
      .split('\n')
      .map((line, index) => ({ line: index + 1, cells: line.split(separator).map((cell) => cell.trim()) }))
      .filter(({ cells }) => cells.length >= 3 && cells.some(isNumber) && !NUMBERED_COLUMNS.test(cells.join()))
      .filter(({ cells }) => cells.every((cell) => cell === '' || isNumber(cell)));
    const filled = rows.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell === '' ? [] : [column])));
    // Tabs also pad columns, and then their count differs from line to line.
    const isPadded = separator === '\t' && rows.some(({ cells }) => cells.length !== rows[0].cells.length);
    if (isPadded || filled.length >= 16) continue;
    for (const { line, cells } of rows) {
      const empty = cells.findIndex((cell, column) => cell === '' && filled.includes(column));
      if (empty >= 0 && empty < cells.findLastIndex(isNumber)) {
        throw textError('no-matrix', `column ${empty + 1} is empty. If it is zero, write 0.`, { line });
      }
    }
  }
}

function isNumber(cell: string): boolean {
  return readNumber(cell.replaceAll('"', '')) !== undefined;
}
