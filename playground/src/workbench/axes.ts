// A change of axes, which means something else for a lens than for a matrix that places a model.
import { type ConventionName, conventions, type Mat4, mat4 } from 'trihedron';
import { explain } from 'trihedron/explain';

/** A transform goes from the world to the world, a view-projection from the world to clip space, a lens from an eye. */
export const roles = ['transform', 'view-projection', 'lens'] as const;
export type Role = (typeof roles)[number];

export function roleOf(matrix: Mat4): Role {
  const { lenses } = explain(matrix);
  if (mat4.isAffine(matrix)) {
    // Most scales are an orthographic lens too. Take for one only what mirrors z, and sees far ahead of its eye.
    const isDeep = lenses?.some(({ near, far }) => near >= 0 && far >= 10 * near);
    return isDeep && matrix[10] < 0 && matrix[14] !== 0 ? 'lens' : 'transform';
  }
  // The eye is at the origin and looks along z. An oblique lens has that too.
  if (matrix[11] !== 0 && [1, 3, 4, 7, 12, 13, 15].every((cell) => matrix[cell] === 0)) return 'lens';
  return lenses ? 'view-projection' : 'transform';
}

/** The matrix that does in the axes `to` what `matrix` does in `from`. Clip space and an eye's space stay as they are. */
export function convert(matrix: Mat4, role: Role, from: ConventionName, to: ConventionName): Mat4 {
  if (role === 'lens') return matrix;
  if (role === 'transform') return conventions.between(from, to).matrix(matrix);
  return mat4.chain(conventions.between(to, from).basis, matrix);
}
