import { type Mat4, mat4, type Vec3, vec3 } from 'trihedron';
import { columnNames } from '../ui/matrix-grid.js';
import type { HandleOptions } from './handle.js';

/** A handle for each column of `matrix`, while there is one and it is affine. `first` is the column's first cell. */
export function columnHandles(
  matrix: () => Mat4 | null,
  edit: (first: number, column: Vec3, gesture?: object) => void,
): HandleOptions[] {
  function columnOf(index: number): Vec3 | null {
    const now = matrix();
    return now && mat4.isAffine(now) ? vec3.load(now, 4 * index) : null;
  }
  return columnNames.map((name, index) => ({
    label: index === 3 ? 'The origin' : `The tip of ${name}`,
    snaps: true,
    at: () => columnOf(index),
    base: () => (index === 3 ? null : columnOf(3)),
    move: (to, gesture) => edit(4 * index, to, gesture),
  }));
}
