import { rangeError } from '../../errors/index.js';
import { largest, listOf, type Numbers } from './numbers.js';

/** Writes `size` lists of `size` numbers: as rows when `byRows` is set, or else as columns. */
export function writeLines<Out extends number[]>(
  caller: string,
  lines: readonly Numbers[],
  size: number,
  byRows: boolean,
  out: Out,
): Out {
  if (lines.length !== size || lines.some((line) => line?.length !== size)) {
    throw rangeError(
      'wrong-length',
      caller,
      `${byRows ? 'rows' : 'columns'} must be ${size} lists of ${size} numbers.`,
      { expected: size },
    );
  }
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) out[byRows ? j * size + i : i * size + j] = lines[i][j];
  }
  return out;
}

/** Reads one row of a square matrix when `byRows` is set, or else one column. */
export function readLine<Out extends number[]>(
  caller: string,
  m: Numbers,
  size: number,
  index: number,
  byRows: boolean,
  out: Out,
): Out {
  if (index >>> 0 !== index || index >= size)
    throw rangeError('out-of-range', caller, `index is ${index}, but must be a whole number from 0 to ${size - 1}.`, {
      argument: 'index',
      value: index,
    });
  for (let j = 0; j < size; j++) out[j] = m[byRows ? j * size + index : index * size + j];
  return out;
}

/** The rows of a matrix that is stored by column. */
export function listRows(m: Numbers, rows: number, columns = rows): number[][] {
  return listOf(rows, (i) => listOf(columns, (j) => m[j * rows + i]));
}

/** Transposes a square matrix, in place too. */
export function transposeSquare<Out extends number[]>(m: Numbers, size: number, out: Out): Out {
  for (let i = 0; i < size; i++) {
    for (let j = i; j < size; j++) {
      const cell = m[i * size + j];
      out[i * size + j] = m[j * size + i];
      out[j * size + i] = cell;
    }
  }
  return out;
}

/** Writes `a + factor·b`, cell by cell. */
export function addCells<Out extends number[]>(a: Numbers, b: Numbers, factor: number, count: number, out: Out): Out {
  for (let index = 0; index < count; index++) out[index] = a[index] + factor * b[index];
  return out;
}

/** Writes `m·scalar`, cell by cell. */
export function scaleCells<Out extends number[]>(m: Numbers, scalar: number, count: number, out: Out): Out {
  for (let index = 0; index < count; index++) out[index] = m[index] * scalar;
  return out;
}

/** Lays out rows as text, with the columns aligned on the right. */
export function formatRows(caller: string, rows: number[][], digits: number): string {
  if (!(digits >= 1 && digits <= 17))
    throw rangeError('out-of-range', caller, `digits is ${digits}, but must be 1 to 17.`, {
      argument: 'digits',
      value: digits,
    });
  const texts = rows.map((row) =>
    row.map((cell, j) => {
      const scale = Math.min(largest(row, row.length), Math.max(...rows.map((other) => Math.abs(other[j]))));
      // The cosine of a right angle is 6e-17, which a reader wants to see as 0.
      return digits < 16 && Math.abs(cell) / scale < 1e-15 ? '0' : `${Number(cell.toPrecision(digits))}`;
    }),
  );
  return texts
    .map((row) => row.map((text, j) => text.padStart(Math.max(...texts.map((other) => other[j].length)))).join('  '))
    .join('\n');
}
