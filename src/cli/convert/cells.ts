import { type DecimalMark, plainNumber } from '../../explain/text/decimal-marks.js';
import { DECIMAL, withPlainCharacters } from '../../explain/text/numbers.js';

/** A file is read a byte a character, so that text in any encoding passes through. This is a cell as a person sees it. */
export function readable(cell: string): string {
  if (/^[\t -~]*$/.test(cell)) return cell.trim();
  const decoded = /[^\0-\xff]/.test(cell) ? cell : Buffer.from(cell, 'latin1').toString('utf8');
  return withPlainCharacters(decoded.includes('\ufffd') ? cell : decoded).trim();
}

/** The value of a cell whose decimal mark is `mark`, or NaN. Thousands may be grouped. */
export function cellValue(cell: string, mark: DecimalMark): number {
  if (mark === '.' && DECIMAL.test(cell)) return Number(cell);
  return Number(plainNumber(readable(cell), mark) ?? Number.NaN);
}

export function isNumeric(cell: string): boolean {
  return !Number.isNaN(cellValue(cell, '.')) || !Number.isNaN(cellValue(cell, ','));
}

export function isBlank(cell: string): boolean {
  return readable(cell) === '';
}

/** Cells for a message, which stays short however many there are. */
export function listOf(cells: string[]): string {
  const list = cells.map(readable).filter(Boolean).join(', ');
  return list.length > 300 ? `${list.slice(0, 300)}…` : list;
}
