import type { AxisAngle } from '../../types/rotations.js';
import type { Untagged } from '../../types/tags.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four, Three } from '../../types/tuples.js';
import type { Direction3, Vec3Like } from '../../types/vectors.js';
import { blank3, blank4 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { multiplyScalar } from '../vec3/arithmetic.js';
import { length, normalize } from '../vec3/measure.js';

const unit: Three = [0, 0, 0];

/** A counter-clockwise turn about `axis`, which may have any length. A zero axis gives no turn. */
export function fromAxisAngle(axis: Vec3Like, angle: number, out?: Quat): Quat;
export function fromAxisAngle(axis: Numbers, angle: number, out: Four = blank4()): Four {
  const half = length(normalize(axis, unit)) === 0 ? 0 : angle / 2;
  const sin = Math.sin(half);
  out[0] = unit[0] * sin;
  out[1] = unit[1] * sin;
  out[2] = unit[2] * sin;
  out[3] = Math.cos(half);
  return out;
}

/** The unit axis and the angle, 0 to π, of a rotation, to full accuracy for the smallest turns. No turn has the axis +X. */
export function toAxisAngle<From = Untagged>(q: QuatLike<From>, out?: NoInfer<AxisAngle<From>>): AxisAngle<From>;
export function toAxisAngle(q: Numbers, out: AxisAngle = { axis: [0, 0, 0], angle: 0 }): AxisAngle {
  const sine = length(q);
  // 2·acos(w) is zero for turns below 1e-8, and NaN when w rounds above one.
  out.angle = 2 * Math.atan2(sine, Math.abs(q[3]));
  multiplyScalar(normalize(q, unit), q[3] < 0 && sine > 0 ? -1 : 1, out.axis);
  if (sine === 0) out.axis[0] = 1;
  return out;
}

/** The turn about `vector` by its length in radians: the exponential map, and OpenCV's Rodrigues vector. */
export function fromRotationVector(vector: Vec3Like, out?: Quat): Quat;
export function fromRotationVector(vector: Numbers, out: Four = blank4()): Four {
  return fromAxisAngle(vector, length(vector), out);
}

/** The axis of a rotation times its angle, 0 to π: the reverse of `fromRotationVector`. */
export function toRotationVector<From = Untagged>(q: QuatLike<From>, out?: NoInfer<Direction3<From>>): Direction3<From>;
export function toRotationVector(q: Numbers, out: Three = blank3()): Three {
  const angle = 2 * Math.atan2(length(q), Math.abs(q[3]));
  return multiplyScalar(normalize(q, unit), q[3] < 0 ? 0 - angle : angle, out);
}
