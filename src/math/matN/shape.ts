import { argumentError } from '../../errors/index.js';
import type { MatN, MatNLike } from '../../types/transforms.js';
import type { Numbers } from '../support/numbers.js';

/** A matrix with no cells, for a result to be written over. */
export function blank(): MatN {
  return { rows: 0, columns: 0, elements: [] };
}

/** Gives `out` this size and these cells. Results are made apart and then written, so `out` may be an input. */
export function write(out: MatN, rows: number, columns: number, elements: Numbers): MatN {
  for (let index = 0; index < rows * columns; index++) out.elements[index] = elements[index];
  out.elements.length = rows * columns;
  out.rows = rows;
  out.columns = columns;
  return out;
}

/** The size as it is spoken: `2 by 3`. */
export function sizeOf(m: MatNLike): string {
  return `${m.rows} by ${m.columns}`;
}

/** Throws unless `m` has one element for each cell. `subject` names the function and its argument. */
export function checkCells(subject: string, m: MatNLike): void {
  if (m.rows >>> 0 !== m.rows || m.columns >>> 0 !== m.columns || m.elements.length !== m.rows * m.columns) {
    throw argumentError(
      'wrong-length',
      subject,
      `is ${sizeOf(m)}, which does not fit its ${m.elements.length} elements.`,
      { length: m.elements.length, expected: m.rows * m.columns },
    );
  }
}

/** As `checkCells`, and throws unless `m` is square. */
export function checkSquare(subject: string, m: MatNLike): void {
  checkCells(subject, m);
  if (m.rows !== m.columns)
    throw argumentError('wrong-length', subject, `is ${sizeOf(m)}, but must be square.`, {
      rows: m.rows,
      columns: m.columns,
    });
}
