import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Four, Sixteen } from '../../types/tuples.js';
import type { Vec4, Vec4Like } from '../../types/vectors.js';
import { blank4, blank16 } from '../support/blank.js';
import { addCells, formatRows, listRows, readLine, scaleCells, transposeSquare, writeLines } from '../support/cells.js';
import type { Numbers } from '../support/numbers.js';

/** The matrix as it is written on paper. Throws a `RangeError` unless there are 4 rows of 4. */
export function fromRows(rows: readonly Vec4Like[], out?: Mat4): Mat4;
export function fromRows(rows: readonly Numbers[], out: Sixteen = blank16()): Sixteen {
  return writeLines('mat4.fromRows', rows, 4, true, out);
}

/** The matrix that carries each axis to one of these columns. Throws a `RangeError` unless there are 4 of 4. */
export function fromColumns<To = Untagged>(
  columns: readonly Vec4Like<To>[],
  out?: NoInfer<Mat4<Untagged, To>>,
): Mat4<Untagged, NoInfer<To>>;
export function fromColumns(columns: readonly Numbers[], out: Sixteen = blank16()): Sixteen {
  return writeLines('mat4.fromColumns', columns, 4, false, out);
}

/** The rows, as new arrays: the reverse of `fromRows`. */
export function toRows<From = Untagged>(m: Mat4Like<From>): Vec4<NoInfer<From>>[];
export function toRows(m: Numbers): number[][] {
  return listRows(m, 4);
}

/** The image of one axis. Throws a `RangeError` unless `index` is 0 to 3. */
export function column<To = Untagged>(m: Mat4Like<Untagged, To>, index: number, out?: NoInfer<Vec4<To>>): Vec4<To>;
export function column(m: Numbers, index: number, out: Four = blank4()): Four {
  return readLine('mat4.column', m, 4, index, false, out);
}

/**
 * One row, whose dot product with a vector gives one element of that vector's image. Throws a `RangeError` unless
 * `index` is 0 to 3.
 */
export function row<From = Untagged>(m: Mat4Like<From>, index: number, out?: NoInfer<Vec4<From>>): Vec4<From>;
export function row(m: Numbers, index: number, out: Four = blank4()): Four {
  return readLine('mat4.row', m, 4, index, true, out);
}

/** The sum, cell by cell. To do one transform after another, `multiply` them. */
export function add<From = Untagged, To = Untagged>(
  a: Mat4Like<From, To>,
  b: Mat4Like<NoInfer<From>, NoInfer<To>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function add(a: Numbers, b: Numbers, out: Sixteen = blank16()): Sixteen {
  return addCells(a, b, 1, 16, out);
}

/** The difference `a − b`, cell by cell. */
export function subtract<From = Untagged, To = Untagged>(
  a: Mat4Like<From, To>,
  b: Mat4Like<NoInfer<From>, NoInfer<To>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function subtract(a: Numbers, b: Numbers, out: Sixteen = blank16()): Sixteen {
  return addCells(a, b, -1, 16, out);
}

/** Multiplies every cell by one number, the last row too. */
export function multiplyScalar<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  scalar: number,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function multiplyScalar(m: Numbers, scalar: number, out: Sixteen = blank16()): Sixteen {
  return scaleCells(m, scalar, 16, out);
}

/** Rows become columns. The transpose of a rotation is its inverse, so the tags change places. */
export function transpose<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<To, From>>,
): Mat4<To, From>;
export function transpose(m: Numbers, out: Sixteen = blank16()): Sixteen {
  return transposeSquare(m, 4, out);
}

/**
 * The rows as lines of text, aligned, to `digits` significant digits (6 unless given). Below 16 digits, a cell that is
 * only rounding error beside both its row and its column shows as 0.
 */
export function format(m: Mat4Like, options?: { readonly digits?: number }): string;
export function format(m: Numbers, { digits = 6 } = {}): string {
  return formatRows('mat4.format', listRows(m, 4), digits);
}
