import { rangeError } from '../../errors/index.js';
import type { Untagged } from '../../types/tags.js';
import type { MatN, MatNLike } from '../../types/transforms.js';
import { addCells, listRows, scaleCells } from '../support/cells.js';
import { blank, checkCells, sizeOf, write } from './shape.js';

/** The sum, cell by cell. Throws a `RangeError` if the sizes differ. */
export function add<From = Untagged, To = Untagged>(
  a: MatNLike<From, To>,
  b: MatNLike<NoInfer<From>, NoInfer<To>>,
  out: NoInfer<MatN<From, To>> = blank(),
): MatN<From, To> {
  return combine('matN.add', a, b, 1, out);
}

/** The difference `a − b`, cell by cell. Throws a `RangeError` if the sizes differ. */
export function subtract<From = Untagged, To = Untagged>(
  a: MatNLike<From, To>,
  b: MatNLike<NoInfer<From>, NoInfer<To>>,
  out: NoInfer<MatN<From, To>> = blank(),
): MatN<From, To> {
  return combine('matN.subtract', a, b, -1, out);
}

/** Multiplies every cell by one number. */
export function multiplyScalar<From = Untagged, To = Untagged>(
  m: MatNLike<From, To>,
  scalar: number,
  out: NoInfer<MatN<From, To>> = blank(),
): MatN<From, To> {
  checkCells('matN.multiplyScalar: m', m);
  return write(out, m.rows, m.columns, scaleCells(m.elements, scalar, m.elements.length, []));
}

/** The product `a·b`, in which `b` acts first. Throws a `RangeError` unless `a` has as many columns as `b` has rows. */
export function multiply<From = Untagged, Via = Untagged, To = Untagged>(
  a: MatNLike<Via, To>,
  b: MatNLike<From, NoInfer<Via>>,
  out: NoInfer<MatN<From, To>> = blank(),
): MatN<From, To> {
  checkCells('matN.multiply: a', a);
  checkCells('matN.multiply: b', b);
  if (a.columns !== b.rows) {
    throw rangeError(
      'wrong-length',
      'matN.multiply',
      `a is ${sizeOf(a)}, so b must have ${a.columns} rows, but it is ${sizeOf(b)}.`,
      { argument: 'b', length: b.rows, expected: a.columns },
    );
  }
  const product = new Float64Array(a.rows * b.columns);
  for (let j = 0; j < b.columns; j++) {
    for (let k = 0; k < b.rows; k++) {
      const factor = b.elements[j * b.rows + k];
      for (let i = 0; i < a.rows; i++) product[j * a.rows + i] += a.elements[k * a.rows + i] * factor;
    }
  }
  return write(out, a.rows, b.columns, product);
}

/** Rows become columns, and the tags change places. */
export function transpose<From = Untagged, To = Untagged>(
  m: MatNLike<From, To>,
  out: NoInfer<MatN<To, From>> = blank(),
): MatN<To, From> {
  checkCells('matN.transpose: m', m);
  return write(out, m.columns, m.rows, listRows(m.elements, m.rows, m.columns).flat());
}

function combine(caller: string, a: MatNLike, b: MatNLike, sign: number, out: MatN): MatN {
  checkCells(`${caller}: a`, a);
  checkCells(`${caller}: b`, b);
  if (a.rows !== b.rows || a.columns !== b.columns) {
    throw rangeError('wrong-length', caller, `a is ${sizeOf(a)} and b is ${sizeOf(b)}, but they must be of one size.`, {
      argument: 'b',
    });
  }
  return write(out, a.rows, a.columns, addCells(a.elements, b.elements, sign, a.elements.length, []));
}
