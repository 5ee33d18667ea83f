import type { TransformParts, TransformPartsLike } from '../../types/parts.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like } from '../../types/transforms.js';
import type { Sixteen } from '../../types/tuples.js';
import { slerp } from '../quat/slerp.js';
import { axes, axesToQuat, columns, extents, findAxes, orthonormalize3x3 } from '../support/axes.js';
import { blank16 } from '../support/blank.js';
import { type Numbers, ROUNDING } from '../support/numbers.js';
import { lerp } from '../vec3/arithmetic.js';
import { dot, length } from '../vec3/measure.js';
import { checkAffine } from './check.js';
import { NO_ROTATION, NO_SCALE, NO_TRANSLATION, setParts } from './set.js';
import { copy } from './values.js';

const start = /* @__PURE__ */ blankParts();
const end = /* @__PURE__ */ blankParts();

/**
 * The matrix `T·R·S·H`, which shears, scales, turns and then moves. Each part is optional. The rotation must be of unit
 * length, which is not checked.
 */
export function compose<From = Untagged, To = Untagged>(
  parts: TransformPartsLike<From, To>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function compose(
  parts: { readonly [Part in keyof TransformParts]?: Numbers },
  out: Sixteen = blank16(),
): Sixteen {
  const { translation, rotation, scale, shear } = parts;
  // Filling in defaults costs a tenth of the time, so the usual three parts go straight through.
  if (translation !== undefined && rotation !== undefined && scale !== undefined && shear === undefined) {
    return setParts(out, translation, rotation, scale);
  }
  setParts(out, translation ?? NO_TRANSLATION, rotation ?? NO_ROTATION, scale ?? NO_SCALE);
  return shear ? applyShear(shear, out) : out;
}

/**
 * The parts of an affine matrix: `compose(decompose(m))` is `m`, sheared, mirrored or flat. A mirror goes on the x
 * scale, and a column that adds no new direction has a scale of zero. Throws a `RangeError` if `m` has perspective.
 */
export function decompose<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<TransformParts<From, To>>,
): TransformParts<From, To>;
export function decompose(m: Numbers, out = blankParts()): TransformParts {
  return split('mat4.decompose: m', m, out);
}

/**
 * A blend of two affine matrices, part by part: the rotation by `quat.slerp` and the rest in a line, so that a turning
 * shape keeps its size. From a mirror to none it passes through flat. Throws a `RangeError` if either has perspective.
 */
export function interpolate<From = Untagged, To = Untagged>(
  a: Mat4Like<From, To>,
  b: Mat4Like<NoInfer<From>, NoInfer<To>>,
  t: number,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function interpolate(a: Numbers, b: Numbers, t: number, out: Sixteen = blank16()): Sixteen {
  split('mat4.interpolate: a', a, start);
  split('mat4.interpolate: b', b, end);
  lerp(start.translation, end.translation, t, start.translation);
  slerp(start.rotation, end.rotation, t, start.rotation);
  lerp(start.scale, end.scale, t, start.scale);
  lerp(start.shear, end.shear, t, start.shear);
  return compose(start, out);
}

/**
 * The three axes made perpendicular and of unit length, to undo drift or drop scale; the other cells are kept. X keeps
 * its direction and Y its plane. A mirror stays a mirror, and a flat matrix is completed to a rotation.
 */
export function orthonormalize<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function orthonormalize(m: Numbers, out: Sixteen = blank16()): Sixteen {
  orthonormalize3x3(copy(m, out), 4, out);
  return out;
}

function blankParts(): TransformParts {
  return { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], shear: [0, 0, 0] };
}

function applyShear(shear: Numbers, m: Sixteen): Sixteen {
  for (let i = 0; i < 3; i++) {
    m[8 + i] += shear[1] * m[i] + shear[2] * m[4 + i];
    m[4 + i] += shear[0] * m[i];
  }
  return m;
}

function split(subject: string, m: Numbers, out: TransformParts): TransformParts {
  checkAffine(subject, m);
  findAxes(m, 4);
  axesToQuat(out.rotation);
  for (let i = 0; i < 3; i++) {
    out.translation[i] = m[12 + i];
    out.scale[i] = extents[i];
  }
  out.shear[0] = lean(0, 1);
  out.shear[1] = lean(0, 2);
  out.shear[2] = lean(1, 2);
  return out;
}

/** How far column `j` leans along axis `i`. Rounding is dropped, or a thin axis would magnify it into a shear. */
function lean(i: number, j: number): number {
  const along = dot(axes[i], columns[j]);
  return extents[i] !== 0 && Math.abs(along) > ROUNDING * length(columns[j]) ? along / extents[i] : 0;
}
