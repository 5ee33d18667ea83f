import * as vec3 from '../math/vec3/index.js';
import type { Vec3 } from '../types/index.js';
import { ARITHMETIC_NOISE, roundingOf } from './rounding.js';

/** One of a matrix's rows or columns, with the rounding of each of its numbers. */
export interface RoundedVector {
  vector: Vec3;
  errors: Vec3;
}

/** Three cells of `m`, `stride` apart. */
export function roundedVector(m: ArrayLike<number>, errors: number[], first: number, stride: number): RoundedVector {
  const pick = (cells: ArrayLike<number>): Vec3 => [cells[first], cells[first + stride], cells[first + 2 * stride]];
  return { vector: pick(m), errors: pick(errors) };
}

/** The most that rounding and arithmetic can have changed the dot product of `a` and `b`. */
export function dotError(a: RoundedVector, b: RoundedVector): number {
  let error = 0;
  for (let axis = 0; axis < 3; axis++) {
    error += a.errors[axis] * Math.abs(b.vector[axis]) + b.errors[axis] * Math.abs(a.vector[axis]);
  }
  // Just under the worst case, so that a typed shear of one last place is not taken for rounding.
  return 0.98 * error + ARITHMETIC_NOISE * vec3.length(a.vector) * vec3.length(b.vector);
}

/** The most that rounding and arithmetic can have changed the length of `a`. */
export function lengthError(a: RoundedVector): number {
  return dotError(a, a) / (2 * vec3.length(a.vector)) || 0;
}

/** True when the last row is 0, 0, 0, 1, but for the noise that an inverse leaves. */
export function hasAffineRow(m: ArrayLike<number>): boolean {
  return hasNoPerspective(m) && Math.abs(m[15] - 1) <= ARITHMETIC_NOISE;
}

/** True when the last row begins 0, 0, 0. */
export function hasNoPerspective(m: ArrayLike<number>): boolean {
  const axes = [0, 1, 2, 4, 5, 6, 8, 9, 10].map((cell) => Math.abs(m[cell])).filter(Number.isFinite);
  return Math.hypot(m[3], m[7], m[11]) <= 1e-13 * Math.min(1, Math.max(0, ...axes));
}

/** The three axes of `m`. A translation has no say in their rounding, and axes that are not turned have none. */
export function axesOf(m: ArrayLike<number>): RoundedVector[] {
  const cells = [m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]];
  const errors = cells.filter((cell) => cell !== 0).length <= 3 ? cells.map(() => 0) : roundingOf(cells);
  return [0, 3, 6].map((first) => roundedVector(cells, errors, first, 1));
}

/** True when the axes of `m` are at right angles, as far as its digits can tell, and none is zero. */
export function hasPerpendicularAxes(m: ArrayLike<number>): boolean {
  return axesOf(m).every((a, index, axes) => {
    const b = axes[(index + 1) % 3];
    return vec3.length(a.vector) > 0 && Math.abs(vec3.dot(a.vector, b.vector)) <= dotError(a, b);
  });
}
