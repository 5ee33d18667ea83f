import type { Untagged } from '../../types/tags.js';
import type { Mat2, Mat2Like } from '../../types/transforms.js';
import type { Four, Two } from '../../types/tuples.js';
import type { Vec2, Vec2Like } from '../../types/vectors.js';
import { addCells, formatRows, listRows, readLine, scaleCells, transposeSquare, writeLines } from '../support/cells.js';
import type { Numbers } from '../support/numbers.js';

/** The matrix as it is written on paper. Throws a `RangeError` unless there are 2 rows of 2. */
export function fromRows(rows: readonly Vec2Like[], out?: Mat2): Mat2;
export function fromRows(rows: readonly Numbers[], out: Four = [0, 0, 0, 0]): Four {
  return writeLines('mat2.fromRows', rows, 2, true, out);
}

/** The matrix that carries each axis to one of these columns. Throws a `RangeError` unless there are 2 of 2. */
export function fromColumns<To = Untagged>(
  columns: readonly Vec2Like<To>[],
  out?: NoInfer<Mat2<Untagged, To>>,
): Mat2<Untagged, NoInfer<To>>;
export function fromColumns(columns: readonly Numbers[], out: Four = [0, 0, 0, 0]): Four {
  return writeLines('mat2.fromColumns', columns, 2, false, out);
}

/** The rows, as new arrays: the reverse of `fromRows`. */
export function toRows<From = Untagged>(m: Mat2Like<From>): Vec2<NoInfer<From>>[];
export function toRows(m: Numbers): number[][] {
  return listRows(m, 2);
}

/** The image of one axis. Throws a `RangeError` unless `index` is 0 to 1. */
export function column<To = Untagged>(m: Mat2Like<Untagged, To>, index: number, out?: NoInfer<Vec2<To>>): Vec2<To>;
export function column(m: Numbers, index: number, out: Two = [0, 0]): Two {
  return readLine('mat2.column', m, 2, index, false, out);
}

/**
 * One row, whose dot product with a vector gives one element of that vector's image. Throws a `RangeError` unless
 * `index` is 0 to 1.
 */
export function row<From = Untagged>(m: Mat2Like<From>, index: number, out?: NoInfer<Vec2<From>>): Vec2<From>;
export function row(m: Numbers, index: number, out: Two = [0, 0]): Two {
  return readLine('mat2.row', m, 2, index, true, out);
}

/** The sum, cell by cell. To do one transform after another, `multiply` them. */
export function add<From = Untagged, To = Untagged>(
  a: Mat2Like<From, To>,
  b: Mat2Like<NoInfer<From>, NoInfer<To>>,
  out?: NoInfer<Mat2<From, To>>,
): Mat2<From, To>;
export function add(a: Numbers, b: Numbers, out: Four = [0, 0, 0, 0]): Four {
  return addCells(a, b, 1, 4, out);
}

/** The difference `a − b`, cell by cell. */
export function subtract<From = Untagged, To = Untagged>(
  a: Mat2Like<From, To>,
  b: Mat2Like<NoInfer<From>, NoInfer<To>>,
  out?: NoInfer<Mat2<From, To>>,
): Mat2<From, To>;
export function subtract(a: Numbers, b: Numbers, out: Four = [0, 0, 0, 0]): Four {
  return addCells(a, b, -1, 4, out);
}

/** Multiplies every cell by one number. */
export function multiplyScalar<From = Untagged, To = Untagged>(
  m: Mat2Like<From, To>,
  scalar: number,
  out?: NoInfer<Mat2<From, To>>,
): Mat2<From, To>;
export function multiplyScalar(m: Numbers, scalar: number, out: Four = [0, 0, 0, 0]): Four {
  return scaleCells(m, scalar, 4, out);
}

/** Rows become columns. The transpose of a rotation is its inverse, so the tags change places. */
export function transpose<From = Untagged, To = Untagged>(
  m: Mat2Like<From, To>,
  out?: NoInfer<Mat2<To, From>>,
): Mat2<To, From>;
export function transpose(m: Numbers, out: Four = [0, 0, 0, 0]): Four {
  return transposeSquare(m, 2, out);
}

/**
 * The rows as lines of text, aligned, to `digits` significant digits (6 unless given). Below 16 digits, a cell that is
 * only rounding error beside both its row and its column shows as 0.
 */
export function format(m: Mat2Like, options?: { readonly digits?: number }): string;
export function format(m: Numbers, { digits = 6 } = {}): string {
  return formatRows('mat2.format', listRows(m, 2), digits);
}
