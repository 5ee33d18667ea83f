import { type Mat4, mat4 } from 'trihedron';

/** A quarter turn leaves 6e-17 where it means 0. Each cell is judged against its own column, so small scales stay. */
export function withoutRoundoff(matrix: Mat4): Mat4 {
  const cells = matrix.map((cell, index) => {
    const column = mat4.column(matrix, index >> 2).slice(0, 3);
    return index % 4 < 3 && Math.abs(cell) < 1e-15 * Math.hypot(...column) ? 0 : cell;
  });
  return mat4.load(cells);
}

/** `a·b`, with 0 in each cell whose terms cancel to within their own roundoff. */
export function cleanProduct(a: Mat4, b: Mat4): Mat4 {
  const terms = mat4.multiply(mat4.load(a.map(Math.abs)), mat4.load(b.map(Math.abs)));
  return mat4.load(mat4.multiply(a, b).map((cell, index) => (Math.abs(cell) < 4e-15 * terms[index] ? 0 : cell)));
}
