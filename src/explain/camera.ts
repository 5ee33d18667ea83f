import * as vec3 from '../math/vec3/index.js';
import type { Vec3 } from '../types/index.js';
import { dotError, hasAffineRow, hasNoPerspective, lengthError, roundedVector } from './linear-part.js';
import { ARITHMETIC_NOISE, roundingOf } from './rounding.js';

/**
 * A perspective lens times a rigid view. At a distance `d` before the eye, `x` to its right and `y` above, clip space
 * over w is `focal·(x, y)/d + shift` across, and `depthLimit + depthSlope/d` in depth.
 */
export interface Camera {
  focal: [x: number, y: number];
  shift: [x: number, y: number];
  depthLimit: number;
  depthLimitError: number;
  depthSlope: number;
  /** The world's hand, if clip space has y up. */
  isRightHanded: boolean;
  /** True when there is no view. */
  isBare: boolean;
  /** True when w is the distance itself, and no multiple of it. */
  isUnscaled: boolean;
}

/** The cells that are zero in every perspective lens. */
const ZERO_IN_A_LENS = [1, 2, 3, 4, 6, 7, 12, 13, 15];

/** The camera that `m` is, as far as its digits can tell, or `null`. */
export function fitCamera(m: ArrayLike<number>): Camera | null {
  if (hasNoPerspective(m)) return null;
  const isBare = m[0] > 0 && ZERO_IN_A_LENS.every((cell) => m[cell] === 0);
  // A lens's zeros and its ±1 are written, not computed. But cell 10 of a reversed lens may be rounded to zero.
  const isWritten = (cell: number): boolean => cell === 11 || (m[cell] === 0 && cell !== 10);
  const errors = roundingOf(m).map((error, cell) => (isBare && isWritten(cell) ? 0 : error));
  const [x, y, z, w] = [0, 1, 2, 3].map((row) => roundedVector(m, errors, row, 4));
  const scale = vec3.length(w.vector);
  const along = ({ vector }: typeof x): number => vec3.dot(vector, w.vector) / scale ** 2;
  const across = (row: typeof x): typeof x => ({
    vector: vec3.addScaled(row.vector, w.vector, -along(row)),
    errors: vec3.addScaled(row.errors, w.errors, Math.abs(along(row))),
  });

  const [right, up, tilt] = [x, y, z].map(across);
  const depthLimit = along(z);
  const isSquare = Math.abs(vec3.dot(right.vector, up.vector)) <= dotError(right, up);
  const isLevel = vec3.length(tilt.vector) <= vec3.length(tilt.errors) + ARITHMETIC_NOISE * vec3.length(z.vector);
  const volume = vec3.dot(vec3.cross(right.vector, up.vector), w.vector);
  if (!(isSquare && isLevel && Math.abs(volume) > 0)) return null;

  const shiftOf = (row: typeof x): number =>
    isBare || Math.abs(vec3.dot(row.vector, w.vector)) > dotError(row, w) ? along(row) : 0;
  return {
    focal: [vec3.length(right.vector) / scale, vec3.length(up.vector) / scale],
    shift: [shiftOf(x), shiftOf(y)],
    depthLimit,
    depthLimitError: vec3.length(tilt.errors) / scale,
    depthSlope: (m[14] - depthLimit * m[15]) / scale,
    isRightHanded: volume < 0,
    isBare,
    isUnscaled: Math.abs(scale - 1) <= lengthError(w),
  };
}

/** The one point that `m` sends to x = y = w = 0, or `null`. It serves for an oblique lens or a scaled model too. */
export function findEye(m: ArrayLike<number>): Vec3 | null {
  const rows = [0, 1, 3].map((row): Vec3 => [m[row], m[row + 4], m[row + 8]]);
  const [a, b, c] = rows.map((_, row) => vec3.cross(rows[(row + 1) % 3], rows[(row + 2) % 3]));
  const volume = vec3.dot(rows[0], a);
  if (!(Math.abs(volume) > 1e-12 * vec3.length(rows[0]) * vec3.length(a))) return null;
  return [0, 1, 2].map((axis) => 0 - (m[12] * a[axis] + m[13] * b[axis] + m[15] * c[axis]) / volume) as Vec3;
}

/**
 * How much `m` looks like a matrix that a program meant to build, 0 to 3, to weigh it against its transpose. A lens's
 * transpose is a multiple of another lens, which is why an unscaled one counts for more.
 */
export function plausibility(m: ArrayLike<number>): number {
  if (hasAffineRow(m)) return 3;
  const camera = fitCamera(m);
  if (camera !== null) return camera.isUnscaled ? 3 : 1;
  // An oblique lens, or a view-projection with a NaN in it, still has a last row of unit length.
  const w = roundedVector(m, roundingOf(m), 3, 4);
  return hasNoPerspective(m) || Math.abs(vec3.length(w.vector) - 1) <= lengthError(w) ? 2 : 0;
}
