import type { Four, Three } from '../../types/tuples.js';
import { addScaled, negate } from '../vec3/arithmetic.js';
import { cross } from '../vec3/directions.js';
import { dot, length, normalize } from '../vec3/measure.js';
import { type Numbers, ROUNDING } from './numbers.js';

type Frame = [Three, Three, Three];

/** The first three columns of the matrix last given to `findAxes`. */
export const columns: Frame = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];
/** The right-handed unit axes that `findAxes` last found. */
export const axes: Frame = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];
/** The reach of each column along its axis. Only the first is ever negative. */
export const extents: Three = [0, 0, 0];

const product: Three = [0, 0, 0];

/**
 * Gram–Schmidt, for a matrix of any rank. A column that adds no new direction has an extent of zero and an axis
 * perpendicular to every column, so that the matrix is still a rotation times a scale times a shear.
 */
export function findAxes(m: Numbers, stride: number): void {
  for (let j = 0; j < 3; j++) {
    for (let i = 0; i < 3; i++) {
      columns[j][i] = m[j * stride + i];
      axes[j][i] = 0;
    }
  }
  let rank = 0;
  for (let j = 0; j < 3; j++) {
    normalize(columns[j], product);
    if (adopt(j, ROUNDING)) rank++;
    // Spelled out: as a call, it is the one that an engine does not inline, and so allocates its result.
    extents[j] = axes[j][0] * columns[j][0] + axes[j][1] * columns[j][1] + axes[j][2] * columns[j][2];
  }
  for (let j = 0; j < 3; j++) {
    if (length(axes[j]) > 0) continue;
    if (rank++ === 2) cross(axes[(j + 1) % 3], axes[(j + 2) % 3], axes[j]);
    else if (!adoptBasisVector(j, j)) adoptBasisVector(j, (j + 1) % 3);
  }
  if (dot(cross(axes[0], axes[1], product), axes[2]) < 0) {
    negate(axes[0], axes[0]);
    extents[0] = -extents[0];
  }
}

/** Makes axis `j` of what the axes so far leave of `product`, if more than `least` of it is left. */
function adopt(j: number, least: number): boolean {
  // Twice over: one pass leaves nearly parallel columns far from perpendicular.
  for (let pass = 0; pass < 6; pass++) addScaled(product, axes[pass % 3], -dot(product, axes[pass % 3]), product);
  const isNew = !(length(product) <= least);
  if (isNew) normalize(product, axes[j]);
  return isNew;
}

function adoptBasisVector(j: number, index: number): boolean {
  for (let i = 0; i < 3; i++) product[i] = i === index ? 1 : 0;
  return adopt(j, 0.5);
}

/** Writes the orthonormal 3 by 3 matrix that Gram–Schmidt makes of `m`. A mirror stays a mirror. */
export function orthonormalize3x3(m: Numbers, stride: number, out: number[]): void {
  findAxes(m, stride);
  if (extents[0] < 0) negate(axes[0], axes[0]);
  for (let j = 0; j < 3; j++) {
    for (let i = 0; i < 3; i++) out[j * stride + i] = axes[j][i];
  }
}

/** Whether the 3 by 3 matrix turns space inside out. One that is flat but for rounding does not. */
export function mirrors3x3(m: Numbers, stride: number): boolean {
  findAxes(m, stride);
  return extents[0] < 0;
}

/** Writes the rotation that `findAxes` last found as a quaternion, with `w ≥ 0`. */
export function axesToQuat(out: Four): Four {
  // Shepperd's method: only the largest component is taken from the diagonal, so half turns lose nothing.
  const trace = axes[0][0] + axes[1][1] + axes[2][2];
  let i = axes[1][1] > axes[0][0] ? 1 : 0;
  if (axes[2][2] > axes[i][i]) i = 2;
  const j = (i + 1) % 3;
  const k = (i + 2) % 3;
  const byTrace = trace > axes[i][i];
  const square = byTrace ? 1 + trace : 1 + axes[i][i] - axes[j][j] - axes[k][k];
  const sine = axes[j][k] - axes[k][j];
  const divisor = (byTrace || sine >= 0 ? 2 : -2) * Math.sqrt(square);
  out[i] = (byTrace ? sine : square) / divisor;
  out[j] = (byTrace ? axes[k][i] - axes[i][k] : axes[i][j] + axes[j][i]) / divisor;
  out[k] = (byTrace ? axes[i][j] - axes[j][i] : axes[i][k] + axes[k][i]) / divisor;
  out[3] = (byTrace ? square : sine) / divisor;
  return out;
}
