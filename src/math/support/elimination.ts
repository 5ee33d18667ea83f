import { listOf, type Numbers, ROUNDING } from './numbers.js';

/** One row of a system under elimination. */
export interface Row {
  /** The row of the matrix, then that of the identity, then those of any right-hand sides. */
  cells: number[];
  /** For each cell of the matrix, the summed sizes of all that went into it: its rounding error scales with this. */
  terms: number[];
  /** The row's size, by which pivots are judged. */
  weight: number;
  /** Where the row stood in the matrix. */
  index: number;
}

/**
 * Gaussian elimination of the square matrix whose columns start `stride` apart in `m`, with `sides` (stored by column)
 * carried along. Gives the rows of the upper triangle, in the order of their pivots.
 */
export function triangulate(m: Numbers, size: number, stride: number, sides: Numbers = []): Row[] {
  const columnSizes = listOf(size, (j) => Math.max(...listOf(size, (i) => Math.abs(m[j * stride + i]))) || 1);
  const rows = listOf(size, (index) => {
    const cells = listOf(size, (j) => m[j * stride + index]);
    const terms = cells.map(Math.abs);
    for (let j = 0; j < size; j++) cells.push(j === index ? 1 : 0);
    for (let j = index; j < sides.length; j += size) cells.push(sides[j]);
    // Weighing rows and columns keeps the choice of pivots from depending on their units.
    return { cells, terms, index, weight: Math.max(...terms.map((term, j) => term / columnSizes[j])) || 1 };
  });
  return listOf(size, (k) => {
    rows.sort((a, b) => Math.abs(a.cells[k]) / a.weight - Math.abs(b.cells[k]) / b.weight);
    const pivot = rows.pop() as Row;
    for (const { cells, terms } of rows) {
      const factor = cells[k] && cells[k] / pivot.cells[k];
      for (let j = k; j < cells.length; j++) {
        cells[j] -= factor * pivot.cells[j];
        if (j < size) terms[j] += Math.abs(factor * pivot.cells[j]);
      }
    }
    return pivot;
  });
}

/**
 * Finishes `triangulate`, so that after the matrix's own cells each row holds the inverse and then the solutions.
 * Gives false if the matrix is singular but for rounding, or not finite.
 */
export function substitute(rows: Row[]): boolean {
  const size = rows.length;
  // How many times a relative error in the cells is magnified in the determinant. No scaling of a row or column moves it.
  let sensitivity = 0;
  for (let k = size - 1; k >= 0; k--) {
    const { cells } = rows[k];
    for (let j = size; j < cells.length; j++) {
      for (let i = k + 1; i < size; i++) cells[j] -= cells[i] * rows[i].cells[j];
      cells[j] /= cells[k];
    }
    for (const { terms, index } of rows) sensitivity += Math.abs(terms[k] * cells[size + index]);
  }
  return sensitivity < 1 / ROUNDING;
}
