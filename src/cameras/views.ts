import { identity } from '../math/mat4/values.js';
import { subtract } from '../math/vec3/arithmetic.js';
import { dot } from '../math/vec3/measure.js';
import type { Untagged } from '../types/tags.js';
import type { Mat4 } from '../types/transforms.js';
import type { LookAtOptions } from './options.js';
import { forwardZ } from './support/clip.js';
import { completeFrame, type Frame } from './support/frame.js';

const unitY = [0, 1, 0];
const frame: Frame = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];

/**
 * The view matrix, from world to eye: rigid, with `eye` at the origin, `target` straight ahead and `up` in the upper
 * half of the picture. Looking along `up` picks a roll, and looking at the eye's own position does not turn.
 */
export function lookAt<World = Untagged>(
  options: LookAtOptions<World>,
  out?: NoInfer<Mat4<World, Untagged>>,
): Mat4<NoInfer<World>, Untagged>;
export function lookAt(options: LookAtOptions, out: Mat4 = identity()): Mat4 {
  const { eye, target, up = unitY } = options;
  if (forwardZ('cameras.lookAt', options) > 0) subtract(target, eye, frame[2]);
  else subtract(eye, target, frame[2]);
  completeFrame(frame, up);
  for (let row = 0; row < 3; row++) {
    const axis = frame[row];
    for (let column = 0; column < 3; column++) out[4 * column + row] = axis[column] + 0;
    out[12 + row] = 0 - dot(axis, eye);
    out[4 * row + 3] = 0;
  }
  out[15] = 1;
  return out;
}
