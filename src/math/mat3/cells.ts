import type { Untagged } from '../../types/tags.js';
import type { Mat3, Mat3Like } from '../../types/transforms.js';
import type { Nine, Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { addCells, formatRows, listRows, readLine, scaleCells, transposeSquare, writeLines } from '../support/cells.js';
import type { Numbers } from '../support/numbers.js';

/** The matrix as it is written on paper. Throws a `RangeError` unless there are 3 rows of 3. */
export function fromRows(rows: readonly Vec3Like[], out?: Mat3): Mat3;
export function fromRows(rows: readonly Numbers[], out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return writeLines('mat3.fromRows', rows, 3, true, out);
}

/** The matrix that carries each axis to one of these columns. Throws a `RangeError` unless there are 3 of 3. */
export function fromColumns<To = Untagged>(
  columns: readonly Vec3Like<To>[],
  out?: NoInfer<Mat3<Untagged, To>>,
): Mat3<Untagged, NoInfer<To>>;
export function fromColumns(columns: readonly Numbers[], out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return writeLines('mat3.fromColumns', columns, 3, false, out);
}

/** The rows, as new arrays: the reverse of `fromRows`. */
export function toRows<From = Untagged>(m: Mat3Like<From>): Vec3<NoInfer<From>>[];
export function toRows(m: Numbers): number[][] {
  return listRows(m, 3);
}

/** The image of one axis. Throws a `RangeError` unless `index` is 0 to 2. */
export function column<To = Untagged>(m: Mat3Like<Untagged, To>, index: number, out?: NoInfer<Vec3<To>>): Vec3<To>;
export function column(m: Numbers, index: number, out: Three = [0, 0, 0]): Three {
  return readLine('mat3.column', m, 3, index, false, out);
}

/**
 * One row, whose dot product with a vector gives one element of that vector's image. Throws a `RangeError` unless
 * `index` is 0 to 2.
 */
export function row<From = Untagged>(m: Mat3Like<From>, index: number, out?: NoInfer<Vec3<From>>): Vec3<From>;
export function row(m: Numbers, index: number, out: Three = [0, 0, 0]): Three {
  return readLine('mat3.row', m, 3, index, true, out);
}

/** The sum, cell by cell. To do one transform after another, `multiply` them. */
export function add<From = Untagged, To = Untagged>(
  a: Mat3Like<From, To>,
  b: Mat3Like<NoInfer<From>, NoInfer<To>>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function add(a: Numbers, b: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return addCells(a, b, 1, 9, out);
}

/** The difference `a − b`, cell by cell. */
export function subtract<From = Untagged, To = Untagged>(
  a: Mat3Like<From, To>,
  b: Mat3Like<NoInfer<From>, NoInfer<To>>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function subtract(a: Numbers, b: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return addCells(a, b, -1, 9, out);
}

/** Multiplies every cell by one number. */
export function multiplyScalar<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  scalar: number,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function multiplyScalar(m: Numbers, scalar: number, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return scaleCells(m, scalar, 9, out);
}

/** Rows become columns. The transpose of a rotation is its inverse, so the tags change places. */
export function transpose<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out?: NoInfer<Mat3<To, From>>,
): Mat3<To, From>;
export function transpose(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  return transposeSquare(m, 3, out);
}

/**
 * The rows as lines of text, aligned, to `digits` significant digits (6 unless given). Below 16 digits, a cell that is
 * only rounding error beside both its row and its column shows as 0.
 */
export function format(m: Mat3Like, options?: { readonly digits?: number }): string;
export function format(m: Numbers, { digits = 6 } = {}): string {
  return formatRows('mat3.format', listRows(m, 3), digits);
}
