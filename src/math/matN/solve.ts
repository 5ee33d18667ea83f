import { rangeError } from '../../errors/index.js';
import type { Untagged } from '../../types/tags.js';
import type { MatN, MatNLike } from '../../types/transforms.js';
import { substitute, triangulate } from '../support/elimination.js';
import { invertByElimination, refuseSingular } from '../support/inverse.js';
import { listOf, type Numbers } from '../support/numbers.js';
import { blank, checkCells, checkSquare, write } from './shape.js';

/**
 * The determinant. A small one does not mean that `m` is singular: ask `tryInvert`. Throws a `RangeError` unless `m` is
 * square.
 */
export function determinant(m: MatNLike): number {
  checkSquare('matN.determinant: m', m);
  const rows = triangulate(m.elements, m.rows, m.rows);
  const pivots = rows.map(({ cells }, k) => cells[k]).sort((a, b) => Math.abs(a) - Math.abs(b));
  let product = 1;
  // A large product takes the smallest pivot next, and a small one the largest, so that only the answer can overflow.
  while (pivots.length > 0) product *= (Math.abs(product) >= 1 ? pivots.shift() : pivots.pop()) as number;
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < i; j++) if (rows[j].index > rows[i].index) product = 0 - product;
  }
  return product + 0;
}

/**
 * The matrix that undoes `m`, at any scale. Throws a `RangeError`, and leaves `out` alone, if `m` is not square, or is
 * singular or would be but for rounding.
 */
export function invert<From = Untagged, To = Untagged>(
  m: MatNLike<From, To>,
  out: NoInfer<MatN<To, From>> = blank(),
): MatN<To, From> {
  checkSquare('matN.invert: m', m);
  return tryInvert(m, out) ?? refuseSingular('matN.invert');
}

/** As `invert`, but gives `null` for a singular matrix, and leaves `out` alone. */
export function tryInvert<From = Untagged, To = Untagged>(
  m: MatNLike<From, To>,
  out: NoInfer<MatN<To, From>> = blank(),
): MatN<To, From> | null {
  checkSquare('matN.tryInvert: m', m);
  const inverse = listOf(m.elements.length, () => 0);
  return invertByElimination(m.elements, m.rows, m.rows, inverse) ? write(out, m.rows, m.rows, inverse) : null;
}

/**
 * The `x` with `a·x = b`, for a list of numbers or a matrix of several columns. It keeps more digits than a product with
 * the inverse. Throws a `RangeError` if `a` is not square, is singular, or has not as many rows as `b`.
 */
export function solve(a: MatNLike, b: ArrayLike<number>, out?: number[]): number[];
export function solve<From = Untagged, Via = Untagged, To = Untagged>(
  a: MatNLike<Via, To>,
  b: MatNLike<From, NoInfer<To>>,
  out?: NoInfer<MatN<From, Via>>,
): MatN<From, Via>;
export function solve(a: MatNLike, b: Numbers | MatNLike, out?: number[] | MatN): number[] | MatN {
  if ('elements' in b) return solveColumns(a, b, (out as MatN) ?? blank());
  const column = { rows: 0, columns: 0, elements: (out as number[]) ?? [] };
  return solveColumns(a, { rows: b.length, columns: 1, elements: b }, column).elements;
}

function solveColumns(a: MatNLike, b: MatNLike, out: MatN): MatN {
  checkSquare('matN.solve: a', a);
  checkCells('matN.solve: b', b);
  const size = a.rows;
  if (b.rows !== size)
    throw rangeError('wrong-length', 'matN.solve', `b has ${b.rows} rows, but must have ${size}, as a does.`, {
      argument: 'b',
      length: b.rows,
      expected: size,
    });
  const rows = triangulate(a.elements, size, size, b.elements);
  if (!substitute(rows)) refuseSingular('matN.solve', 'a');
  const solution = listOf(size * b.columns, (index) => rows[index % size].cells[2 * size + Math.floor(index / size)]);
  return write(out, size, b.columns, solution);
}
