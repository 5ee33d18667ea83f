import { addScaled, lerp, negate, subtract } from '../math/vec3/arithmetic.js';
import { length } from '../math/vec3/measure.js';
import type { BoxLike } from '../types/shapes.js';
import type { Untagged } from '../types/tags.js';
import type { Vec3 } from '../types/vectors.js';
import type { FitOptions, Framing } from './options.js';
import { checkPositive, halfHeightOf, refuse } from './support/checks.js';
import { completeFrame, type Frame } from './support/frame.js';

/**
 * The nearest camera that looks along `direction` at the centre of a box and sees all of it, in either hand. `near`
 * and `far` clear the box by 1%, with `0 < near < far` for a flat box too. A single point is framed as a box of side 1.
 * An empty or endless box throws a `RangeError`.
 */
export function fit<World = Untagged>(
  box: BoxLike<World>,
  options: FitOptions<NoInfer<World>>,
): Framing<NoInfer<World>>;
export function fit(
  { min, max }: BoxLike,
  { direction = [0, 0, -1], up = [0, 1, 0], fovY, aspect }: FitOptions,
): Framing {
  const caller = 'cameras.fit';
  const slopeY = halfHeightOf(caller, fovY);
  const slopeX = slopeY * checkPositive(caller, 'aspect', aspect);
  const target: Vec3 = lerp(min, max, 0.5);
  const size: Vec3 = subtract(max, min);
  if (!size.every((side) => side >= 0 && side < Infinity)) refuse(caller, 'box', 'empty or endless', 'finite');
  if (length(size) === 0) size.fill(1);
  const frame: Frame = [[0, 0, 0], [0, 0, 0], negate(direction)];
  completeFrame(frame, up);
  const [x, y, z] = frame;
  // How far the box reaches from its centre along a vector.
  const reach = (v: Vec3) => (size[0] * Math.abs(v[0]) + size[1] * Math.abs(v[1]) + size[2] * Math.abs(v[2])) / 2;
  const clear = (side: Vec3, slope: number) =>
    Math.max(reach(addScaled(z, side, 1 / slope)), reach(addScaled(z, side, -1 / slope)));
  // Room for rounding, which grows with the distance from the origin.
  const slack = 1e-12 * length(size) + 1e-14 * length(target);
  const distance = Math.max(clear(x, slopeX), clear(y, slopeY), reach(z) + length(size) / 100);
  const back = distance + slack * (2 + 1 / slopeX + 1 / slopeY);
  const top = Math.max(reach(y), reach(x) / aspect, length(size) / 100) + slack * (1 + 1 / aspect);
  return {
    eye: addScaled(target, z, back),
    target,
    up: y,
    near: (back - reach(z) - slack) * 0.99,
    far: (back + reach(z) + slack) * 1.01,
    sides: { left: -top * aspect, right: top * aspect, bottom: -top, top },
  };
}
