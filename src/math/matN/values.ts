import { rangeError } from '../../errors/index.js';
import type { Untagged } from '../../types/tags.js';
import type { MatN, MatNLike } from '../../types/transforms.js';
import { formatRows, listRows } from '../support/cells.js';
import { agree, listOf } from '../support/numbers.js';
import { blank, checkCells, write } from './shape.js';

/** The square matrix that changes nothing. Throws a `RangeError` unless `size` is a whole number, 0 or more. */
export function identity(size: number, out: MatN = blank()): MatN {
  if (size >>> 0 !== size) {
    throw rangeError('out-of-range', 'matN.identity', `size is ${size}, but must be a whole number, 0 or more.`, {
      argument: 'size',
      value: size,
    });
  }
  const elements = listOf(size * size, (index) => (index % (size + 1) === 0 ? 1 : 0));
  return write(out, size, size, elements);
}

/** The matrix as it is written on paper. Throws a `RangeError` unless the rows are of one length. */
export function fromRows(rows: readonly ArrayLike<number>[], out: MatN = blank()): MatN {
  const columns = rows[0]?.length ?? 0;
  const odd = rows.findIndex((row) => row?.length !== columns);
  if (odd >= 0) {
    throw rangeError(
      'wrong-length',
      'matN.fromRows',
      `rows must be lists of one length, but row ${odd} is no list of ${columns}.`,
      { argument: 'rows', row: odd, expected: columns },
    );
  }
  const elements = listOf(rows.length * columns, (index) => rows[index % rows.length][Math.floor(index / rows.length)]);
  return write(out, rows.length, columns, elements);
}

/** The rows, as new arrays: the reverse of `fromRows`. */
export function toRows(m: MatNLike): number[][] {
  checkCells('matN.toRows: m', m);
  return listRows(m.elements, m.rows, m.columns);
}

/** A new matrix with the same size, numbers and tags. */
export function clone<From = Untagged, To = Untagged>(m: MatNLike<From, To>): MatN<From, To> {
  return copy(m, blank());
}

/** Gives `out` the size and the numbers of `m`, and returns `out`. */
export function copy<From = Untagged, To = Untagged>(
  m: MatNLike<From, To>,
  out: NoInfer<MatN<From, To>>,
): MatN<From, To> {
  checkCells('matN.copy: m', m);
  return write(out, m.rows, m.columns, m.elements);
}

/** Whether the sizes are the same, and no element differs by more than `tolerance` times the largest of either. */
export function equals<From = Untagged, To = Untagged>(
  a: MatNLike<From, To>,
  b: MatNLike<NoInfer<From>, NoInfer<To>>,
  tolerance = 1e-12,
): boolean {
  return a.rows === b.rows && a.columns === b.columns && agree(a.elements, b.elements, a.rows * a.columns, tolerance);
}

/** The rows as lines of text, as `mat4.format` lays them out. */
export function format(m: MatNLike, { digits = 6 }: { readonly digits?: number } = {}): string {
  return formatRows('matN.format', toRows(m), digits);
}
