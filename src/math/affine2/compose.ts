import type { TransformParts2, TransformParts2Like } from '../../types/parts.js';
import type { Untagged } from '../../types/tags.js';
import type { Affine2, Affine2Like } from '../../types/transforms.js';
import type { Six, Two } from '../../types/tuples.js';
import { type Numbers, ROUNDING } from '../support/numbers.js';
import { negate } from '../vec2/arithmetic.js';
import { cross, perpendicular } from '../vec2/directions.js';
import { dot, length, normalize } from '../vec2/measure.js';
import { load } from '../vec2/values.js';
import { set } from './set.js';

const axis: Two = [0, 0];
const second: Two = [0, 0];

/** The transform `T·R·S·H`, which shears, scales, turns and then moves. Each part is optional. */
export function compose<To = Untagged>(
  parts: TransformParts2Like<To>,
  out?: NoInfer<Affine2<Untagged, To>>,
): Affine2<Untagged, To>;
export function compose(
  parts: { translation?: Numbers; rotation?: number; scale?: Numbers; shear?: number },
  out: Six = [0, 0, 0, 0, 0, 0],
): Six {
  const { translation, rotation = 0, scale, shear = 0 } = parts;
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  const x = scale ? scale[0] : 1;
  const y = scale ? scale[1] : 1;
  // biome-ignore format: a column a line
  return set(
    out,
    cos * x, sin * x,
    cos * x * shear - sin * y, sin * x * shear + cos * y,
    translation ? translation[0] : 0, translation ? translation[1] : 0,
  );
}

/**
 * The parts of a transform: `compose(decompose(m))` is `m`, sheared, mirrored or flat. A mirror goes on the x scale, and
 * a column that adds no new direction has a scale of zero. The rotation is above −π and up to π.
 */
export function decompose<To = Untagged>(
  m: Affine2Like<Untagged, To>,
  out?: NoInfer<TransformParts2<To>>,
): TransformParts2<To>;
export function decompose(
  m: Numbers,
  out: TransformParts2 = { translation: [0, 0], rotation: 0, scale: [1, 1], shear: 0 },
): TransformParts2 {
  const size = length(m);
  // Rounding is dropped, or it would pass for a mirror, or be magnified into a shear by a thin axis.
  const noise = ROUNDING * length(load(m, 2, second));
  if (size === 0) negate(perpendicular(normalize(second, axis), axis), axis);
  else normalize(m, axis);
  const across = cross(axis, second);
  const along = dot(axis, second);
  const mirrors = across < -noise;
  if (mirrors) negate(axis, axis);
  load(m, 4, out.translation);
  out.rotation = Math.atan2(axis[1] + 0, axis[0] + 0);
  out.scale[0] = mirrors ? -size : size;
  out.scale[1] = Math.abs(across) <= noise ? 0 : Math.abs(across);
  out.shear = size === 0 || Math.abs(along) <= noise ? 0 : along / size;
  return out;
}
