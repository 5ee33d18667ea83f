import type { Numbers } from '../../math/support/numbers.js';
import { cross } from '../../math/vec3/directions.js';
import { dot, normalize } from '../../math/vec3/measure.js';
import type { Three } from '../../types/tuples.js';

/** Three perpendicular unit axes, with `x × y = z`. */
export type Frame = readonly [x: Three, y: Three, z: Three];

/** Completes a frame whose z holds a direction of any length, with y as near to `up` as it can be. */
export function completeFrame(frame: Frame, up: Numbers): void {
  const x = frame[0];
  const y = frame[1];
  const z = frame[2];
  cross(normalize(up, y), normalize(z, z), x);
  if (dot(x, x) < 1e-24) {
    // There is no direction, or it lies along `up` but for rounding. Keep +X to the right, where that can be.
    if (dot(z, z) === 0) z[2] = 1;
    x.fill(0)[Math.abs(z[0]) < 0.9 ? 0 : 2] = 1;
  }
  // A short cross product is not quite perpendicular to z, so x is made again.
  normalize(cross(z, x, y), y);
  cross(y, z, x);
}
