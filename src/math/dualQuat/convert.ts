import type { Untagged } from '../../types/tags.js';
import type { DualQuat, DualQuatLike, Mat4, Mat4Like, Quat, QuatLike } from '../../types/transforms.js';
import type { Eight, Four, Sixteen, Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { checkAffine } from '../mat4/check.js';
import { NO_SCALE, setParts } from '../mat4/set.js';
import { multiply } from '../quat/algebra.js';
import { copy } from '../quat/values.js';
import { axesToQuat, findAxes } from '../support/axes.js';
import { blank3, blank4, blank16 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { load } from '../vec3/values.js';
import { join } from './parts.js';

const real: Four = [0, 0, 0, 0];
const dual: Four = [0, 0, 0, 0];
const offset: Three = [0, 0, 0];

/** The motion that turns and then moves. The rotation must be of unit length, which is not checked. */
export function fromRotationTranslation<From = Untagged, To = Untagged>(
  rotation: QuatLike<From, To>,
  translation: Vec3Like<NoInfer<To>>,
  out?: NoInfer<DualQuat<From, To>>,
): DualQuat<From, To>;
export function fromRotationTranslation(
  rotation: Numbers,
  translation: Numbers,
  out: Eight = [0, 0, 0, 0, 0, 0, 0, 0],
): Eight {
  for (let index = 0; index < 4; index++) dual[index] = index < 3 ? translation[index] / 2 : 0;
  return join(rotation, multiply(dual, rotation, dual), out);
}

/** The turn of a motion, which is its real part. */
export function toRotation<From = Untagged, To = Untagged>(
  q: DualQuatLike<From, To>,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function toRotation(q: Numbers, out: Four = blank4()): Four {
  return copy(q, out);
}

/** The move of a motion: where it carries the origin. `q` must be normalized, which is not checked. */
export function toTranslation<To = Untagged>(q: DualQuatLike<Untagged, To>, out?: NoInfer<Vec3<To>>): Vec3<To>;
export function toTranslation(q: Numbers, out: Three = blank3()): Three {
  out[0] = 2 * (q[3] * q[4] - q[7] * q[0] + (q[1] * q[6] - q[2] * q[5]));
  out[1] = 2 * (q[3] * q[5] - q[7] * q[1] + (q[2] * q[4] - q[0] * q[6]));
  out[2] = 2 * (q[3] * q[6] - q[7] * q[2] + (q[0] * q[5] - q[1] * q[4]));
  return out;
}

/**
 * The rotation and translation of a matrix, as `mat4.decompose` finds them: scale, shear and mirror are dropped. Throws
 * a `RangeError` if `m` has perspective.
 */
export function fromMat4<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<DualQuat<From, To>>,
): DualQuat<From, To>;
export function fromMat4(m: Numbers, out: Eight = [0, 0, 0, 0, 0, 0, 0, 0]): Eight {
  checkAffine('dualQuat.fromMat4: m', m);
  findAxes(m, 4);
  return fromRotationTranslation(axesToQuat(real), load(m, 12, offset), out);
}

/** The matrix of a motion. `q` must be normalized, which is not checked. */
export function toMat4<From = Untagged, To = Untagged>(
  q: DualQuatLike<From, To>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function toMat4(q: Numbers, out: Sixteen = blank16()): Sixteen {
  return setParts(out, toTranslation(q, offset), q, NO_SCALE);
}
