import type { Mat4Like } from '../types/transforms.js';
import type { ClipOptions, DepthResolutionOptions } from './options.js';
import { refuse } from './support/checks.js';
import { lowestDepth } from './support/clip.js';
import { depthCurve, distanceAt } from './support/distance.js';

/**
 * The distance in front of the eye, along its axis, that a depth buffer's value stands for: `near` and `far` at the
 * ends of 0 to 1, and `Infinity` at an infinite far plane. The depth of an `oblique` lens varies across the picture:
 * this gives the distance on the axis itself, and `unproject` serves elsewhere. A perspective lens times a view throws
 * a `RangeError`.
 */
export function linearDepth(depth: number, lens: Mat4Like, clipOptions: ClipOptions = {}): number {
  return distanceAt('cameras.linearDepth', depth, lens, clipOptions);
}

/** The gap between the 32-bit floats just below `value` in size. */
function floatStep(value: number): number {
  return 2 ** Math.max(Math.ceil(Math.log2(Math.abs(value))) - 24, -149);
}

/**
 * The smallest gap that a depth buffer tells apart at `distance` along the axis: one step of the format, over the
 * slope of depth there. Surfaces closer together than this fight. Where clip depth runs from −1 to 1, a float has been
 * rounded in that range first, so `reversedZ` gains little. At or behind a perspective eye it throws a `RangeError`.
 */
export function depthResolution(distance: number, lens: Mat4Like, options: DepthResolutionOptions): number {
  const caller = 'cameras.depthResolution';
  const { format } = options;
  const [c, e, a, b] = depthCurve(caller, lens, options);
  const w = c * distance + e;
  if (!(w > 0)) refuse(caller, 'distance', distance, 'finite and above 0');
  const depth = (a * distance + b) / w;
  let step = 1 / (2 ** (format === 'unorm16' ? 16 : 24) - 1);
  if (format === 'float32') {
    step = Math.max(floatStep(depth), lowestDepth(caller, options) ? floatStep(2 * depth - 1) / 2 : 0);
  } else if (format !== 'unorm16' && format !== 'unorm24') {
    refuse(caller, 'format', format, 'unorm16, unorm24 or float32', 'unknown-name');
  }
  return w < Infinity ? (step * w * w) / Math.abs(a * e - b * c) : w;
}
