import type { Untagged } from '../../types/tags.js';
import type { Mat4, Mat4Like, QuatLike } from '../../types/transforms.js';
import type { Sixteen, Three } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { blank16 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { negate } from '../vec3/arithmetic.js';
import { fromQuat } from './build.js';
import { multiply } from './multiply.js';
import { copy } from './values.js';

const step: Sixteen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const back: Three = [0, 0, 0];

/** `m·translation(offset)`: a move along the model's own axes, in its own units. */
export function translateLocal<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  offset: Vec3Like<NoInfer<From>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function translateLocal(m: Numbers, offset: Numbers, out: Sixteen = blank16()): Sixteen {
  const x = offset[0];
  const y = offset[1];
  const z = offset[2];
  copy(m, out);
  for (let i = 0; i < 4; i++) out[12 + i] += out[i] * x + out[4 + i] * y + out[8 + i] * z;
  return out;
}

/** `translation(offset)·m`: a move along the world's axes. */
export function translateWorld<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  offset: Vec3Like<NoInfer<To>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function translateWorld(m: Numbers, offset: Numbers, out: Sixteen = blank16()): Sixteen {
  for (let i = 0; i < 16; i++) out[i] = i % 4 < 3 ? m[i] + offset[i % 4] * m[i | 3] : m[i];
  return out;
}

/** `m·fromQuat(rotation)`: a turn about the model's own axes and origin. */
export function rotateLocal<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  rotation: QuatLike<NoInfer<From>, NoInfer<From>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function rotateLocal(m: Numbers, rotation: Numbers, out: Sixteen = blank16()): Sixteen {
  return multiply(m, fromQuat(rotation, step), out);
}

/** `fromQuat(rotation)·m`: a turn about the world's axes and origin, which swings the model's position too. */
export function rotateWorld<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  rotation: QuatLike<NoInfer<To>, NoInfer<To>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function rotateWorld(m: Numbers, rotation: Numbers, out: Sixteen = blank16()): Sixteen {
  return multiply(fromQuat(rotation, step), m, out);
}

/** `m·scaling(factors)`: a stretch along the model's own axes, which leaves its position alone. */
export function scaleLocal<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  factors: Vec3Like<NoInfer<From>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function scaleLocal(m: Numbers, factors: Numbers, out: Sixteen = blank16()): Sixteen {
  for (let i = 0; i < 16; i++) out[i] = i < 12 ? m[i] * factors[i >> 2] : m[i];
  return out;
}

/** `scaling(factors)·m`: a stretch along the world's axes, which scales the model's position too. */
export function scaleWorld<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  factors: Vec3Like<NoInfer<To>>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function scaleWorld(m: Numbers, factors: Numbers, out: Sixteen = blank16()): Sixteen {
  for (let i = 0; i < 16; i++) out[i] = i % 4 < 3 ? m[i] * factors[i % 4] : m[i];
  return out;
}

/** `m` done about `pivot` in place of the origin: `translation(pivot)·m·translation(−pivot)`. */
export function about<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  pivot: Vec3Like<NoInfer<From>, 'point'>,
  out?: NoInfer<Mat4<From, To>>,
): Mat4<From, To>;
export function about(m: Numbers, pivot: Numbers, out: Sixteen = blank16()): Sixteen {
  return translateWorld(translateLocal(m, negate(pivot, back), out), pivot, out);
}
