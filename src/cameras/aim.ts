import { compose } from '../math/mat4/compose.js';
import { aim as aimRotation } from '../math/quat/directions.js';
import { subtract } from '../math/vec3/arithmetic.js';
import type { Untagged } from '../types/tags.js';
import type { Mat4 } from '../types/transforms.js';
import type { Vec3Like } from '../types/vectors.js';
import type { AimAtOptions } from './options.js';

/**
 * A model matrix that stands at `position` and turns the model's `front` to `target`, rolled as `quat.aim` rolls it.
 * Aiming along `up` picks a roll, and aiming at its own position does not turn. With `front` at −Z it is a camera's
 * world matrix, the inverse of `lookAt`.
 */
export function aim<Model = Untagged, World = Untagged>(
  options: AimAtOptions<Model, World>,
  out?: NoInfer<Mat4<Model, World>>,
): Mat4<NoInfer<Model>, NoInfer<World>>;
export function aim(options: AimAtOptions, out?: Mat4): Mat4 {
  const translation: Vec3Like = options.position;
  return compose({ translation, rotation: aimRotation(subtract(options.target, translation), options) }, out);
}
