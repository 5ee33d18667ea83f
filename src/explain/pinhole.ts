import * as vec3 from '../math/vec3/index.js';
import type { Vec3 } from '../types/index.js';
import type { Pinhole } from './explanation.js';

/**
 * The intrinsics of `m` as a pinhole camera's `K`, or `K·[R t]`, or `null`. Any invertible matrix can be split so, and
 * this answers only where the parts are a camera's: tens of pixels or more, nearly square, with the centre in the image.
 */
export function fitPinhole(m: ArrayLike<number>): Pinhole | null {
  const [x, y, z] = [0, 1, 2].map((row): Vec3 => [m[row], m[row + 4], m[row + 8]]);
  const scale = vec3.length(z);
  const forward = vec3.normalize(z);
  const down = vec3.normalize(vec3.addScaled(y, forward, -vec3.dot(y, forward)));
  const along = (row: Vec3, axis: Vec3): number => vec3.dot(row, axis) / scale + 0;
  const [fx, fy] = [Math.abs(along(x, vec3.cross(down, forward))), along(y, down)];
  const [cx, cy, skew] = [along(x, forward), along(y, forward), along(x, down)];
  const isCamera = fx > 10 && fx < 2 * fy && fy < 2 * fx && Math.abs(skew) < fx / 50;
  const isCentred = [cx, cy].every((center) => center > 5 && center < 10 * fx);
  return isCamera && isCentred ? { fx, fy, cx, cy, skew } : null;
}
