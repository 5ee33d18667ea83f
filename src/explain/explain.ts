import { readMatrix } from '../conventions/layouts.js';
import { rangeError } from '../errors/index.js';
import * as mat4 from '../math/mat4/index.js';
import * as vec3 from '../math/vec3/index.js';
import type { Affine3Like, Mat3Like, Mat4, Mat4Like, Untagged, Vec3 } from '../types/index.js';
import { type Camera, findEye, fitCamera, plausibility } from './camera.js';
import type { Explanation, Lens, Warning } from './explanation.js';
import { orthographicLenses, perspectiveLenses } from './lenses.js';
import { axesOf, hasAffineRow, hasNoPerspective, hasPerpendicularAxes, lengthError } from './linear-part.js';
import { fitPinhole } from './pinhole.js';
import { ARITHMETIC_NOISE, roundingOf } from './rounding.js';

type Findings = Partial<Explanation> & Pick<Explanation, 'kind' | 'warnings'>;

/** Axes nearer than this to unit length and right angles were probably meant to be a rotation. */
const MOST_DRIFT = 0.05;

/** Drift bends the right angles too. Where they hold, axes further than this from unit length were scaled. */
const LEAST_SCALE = 0.005;

/** Few finite lenses have a greater ratio of far to near. */
const USUAL_DEPTH_RANGE = 1e5;

/**
 * Says what a matrix does, and warns of the usual faults. It takes a `Mat4`, a `Mat3` or an `Affine3`, and throws only
 * on another length.
 *
 * It allows for the rounding of printed numbers, which it judges from their digits: a rotation printed to three
 * decimals is `'rigid'`, with a scale of exactly 1, while the same error in a matrix of full precision is a warning.
 */
export function explain<From = Untagged>(m: Mat4Like<From> | Mat3Like<From> | Affine3Like<From>): Explanation<From>;
export function explain(numbers: ArrayLike<number>): Explanation {
  const layout = ({ 9: 'column-major-3x3', 12: 'column-major-3x4', 16: 'column-major' } as const)[numbers.length];
  if (layout === undefined)
    throw rangeError('wrong-length', 'explain', `m has ${numbers.length} numbers, but must have 9, 12 or 16.`, {
      argument: 'm',
      length: numbers.length,
    });
  const m = readMatrix(numbers, layout);
  const isSound = m.every(Number.isFinite);
  const { kind, warnings, ...found } = !isSound
    ? explainNotFinite(m)
    : hasAffineRow(m)
      ? explainAffine(m)
      : explainProjective(m);
  const nothing = {
    mirrors: null,
    translation: null,
    rotation: null,
    scale: null,
    shear: null,
    eye: null,
    lenses: null,
  };
  return { kind, determinant: isSound ? mat4.determinant(m) + 0 : null, ...nothing, ...found, warnings };
}

function explainNotFinite(m: Mat4): Findings {
  const cellsWhere = (test: (value: number) => boolean): string =>
    m.flatMap((value, cell) => (test(value) ? [`(${(cell % 4) + 1}, ${(cell >> 2) + 1})`] : [])).join(', ');
  const infinite = cellsWhere((value) => Math.abs(value) === Infinity);
  const nan = cellsWhere((value) => !Number.isFinite(value) && Math.abs(value) !== Infinity);
  const warnings: Warning[] = [];
  if (nan) {
    const causes = 'a zero vector that was normalized, acos of more than 1, and a missing argument';
    warnings.push({ code: 'nan', message: `It holds NaN, at (row, column) ${nan}. The usual causes are ${causes}.` });
  }
  if (infinite) {
    const causes = 'a viewport of no height, or near equal to far';
    warnings.push({
      code: 'infinite',
      message: `It holds infinity, at (row, column) ${infinite}. Look for a division by zero: ${causes}.`,
    });
  }
  return { kind: 'singular', warnings };
}

function explainAffine(given: Mat4): Findings {
  const m = mat4.clone(given);
  [m[3], m[7], m[11], m[15]] = [0, 0, 0, 1];
  const axes = axesOf(m);
  const parts = mat4.decompose(m);
  const isSquare = hasPerpendicularAxes(m);
  if (isSquare) parts.shear = [0, 0, 0];
  const intrinsics = fitPinhole(m);
  const inverse = intrinsics && mat4.tryInvert(m);
  if (intrinsics && inverse) {
    const isPlaced = [1, 2, 6, 12, 13, 14].some((cell) => m[cell] !== 0);
    const eye = isPlaced ? mat4.transformPoint(inverse, [0, 0, 0]) : null;
    return { kind: 'affine', mirrors: parts.scale[0] < 0, ...parts, eye, intrinsics, warnings: [] };
  }
  const errors = axes.flatMap((axis) => [...axis.errors, 0]);
  if (!isSquare && isSingular(m, errors)) return { kind: 'singular', ...parts, warnings: [singularWarning(m)] };

  const mirrors = parts.scale[0] < 0;
  const lengths = axes.map(({ vector }) => vec3.length(vector));
  const shortest = Math.max(...axes.map((axis, index) => lengths[index] - lengthError(axis)));
  const longest = Math.min(...axes.map((axis, index) => lengths[index] + lengthError(axis)));
  const isEven = isSquare && shortest <= longest;
  const isUnit = isEven && shortest <= 1 && longest >= 1;
  if (isEven) {
    const size = isUnit ? 1 : lengths.toSorted((a, b) => a - b)[1];
    parts.scale = [mirrors ? -size : size, size, size];
  }

  const lenses = orthographicLenses(m);
  return {
    kind: isUnit && !mirrors ? (isIdentity(m) ? 'identity' : 'rigid') : isEven ? 'similarity' : 'affine',
    mirrors,
    ...parts,
    lenses: lenses.length > 0 ? lenses : null,
    warnings: isUnit
      ? []
      : driftWarnings(
          axes.map(({ vector }) => vector),
          isSquare,
        ),
  };
}

/** A matrix times its inverse leaves noise in every cell. Where the axes have none, any translation is meant. */
function isIdentity(m: Mat4): boolean {
  const noise = Math.max(...m.slice(0, 12).map((value, cell) => Math.abs(value - (cell % 5 === 0 ? 1 : 0))));
  return noise <= ARITHMETIC_NOISE / 5 && Math.hypot(m[12], m[13], m[14]) <= 100 * noise;
}

function driftWarnings(axes: Vec3[], isSquare: boolean): Warning[] {
  const isTurned = axes.flat().filter((cell) => cell !== 0).length > 3;
  const drifts = axes.flatMap((axis, index) => [vec3.length(axis) - 1, vec3.dot(axis, axes[(index + 1) % 3])]);
  const drift = Math.max(...drifts.map(Math.abs));
  if (!isTurned || drift > (isSquare ? LEAST_SCALE : MOST_DRIFT)) return [];
  const message =
    `Its axes are off orthonormal by ${Number(drift.toPrecision(2))}, which is more than rounding. ` +
    'If it should be a rotation, it has drifted: mat4.orthonormalize mends it.';
  return [{ code: 'drifted', message }];
}

function explainProjective(m: Mat4): Findings {
  const transposed = mat4.transpose(m);
  if (plausibility(transposed) > Math.max(plausibility(m), 2)) {
    const fault = hasAffineRow(transposed)
      ? 'its last row holds what would be a translation in its last column'
      : 'its transpose is a proper lens or view-projection';
    const message = `It looks transposed: ${fault}. Check whether it was stored by row or by column.`;
    const warnings: Warning[] = [{ code: 'transposed', message }];
    if (isSingular(m, roundingOf(m))) return { kind: 'singular', warnings: [...warnings, singularWarning(m)] };
    return { kind: 'projective', warnings };
  }

  const camera = mat4.tryInvert(m) === null ? null : fitCamera(m);
  const lenses = camera === null ? [] : perspectiveLenses(camera, m[5] < 0);
  if (camera !== null && lenses.length > 0) {
    const isLens = camera.isBare && camera.isUnscaled;
    const warnings = digitWarnings(camera, lenses);
    return { kind: isLens ? 'perspective' : 'projective', eye: isLens ? null : findEye(m), lenses, warnings };
  }

  const warnings: Warning[] = [];
  if (hasNoPerspective(m)) {
    const message = `Its last cell is ${m[15]}, where an affine matrix has 1. Was it scaled, summed, or left unset?`;
    warnings.push({ code: 'last-cell', message });
  }
  if (isSingular(m, roundingOf(m))) return { kind: 'singular', warnings: [singularWarning(m), ...warnings] };
  return { kind: 'projective', eye: findEye(m), warnings };
}

function digitWarnings({ depthSlope, depthLimitError }: Camera, lenses: Lens[]): Warning[] {
  // A far plane past this distance is printed just as an infinite one is.
  const horizon = Math.abs(depthSlope) / depthLimitError;
  let task: string;
  if (lenses.some(({ far }) => far < Infinity && far > horizon / 10)) task = 'place the far plane within 10%';
  else if (lenses.some(({ near, far }) => far === Infinity && horizon < USUAL_DEPTH_RANGE * near)) {
    task = `tell a far plane at infinity from one past about ${Number(horizon.toPrecision(1))}`;
  } else return [];
  return [{ code: 'few-digits', message: `Too few digits were printed to ${task}. Print more of them.` }];
}

/** True when errors of the given sizes in the cells that are not zero could bring the determinant to zero. */
function isSingular(m: Mat4, errors: number[]): boolean {
  const inverse = mat4.tryInvert(m);
  if (inverse === null) return true;
  // The determinant's relative change for a change in one cell is the transposed inverse's cell.
  const weights = mat4.transpose(inverse);
  return errors.reduce((sum, error, cell) => sum + (m[cell] === 0 ? 0 : error * Math.abs(weights[cell])), 0) >= 1;
}

function singularWarning(m: Mat4): Warning {
  const hedge = mat4.determinant(m) === 0 ? '' : ', to within the rounding of its numbers';
  return { code: 'singular', message: `It is singular${hedge}: it flattens space, and has no inverse.` };
}
