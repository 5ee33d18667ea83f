import type { Numbers } from '../math/support/numbers.js';
import type { Mat4, Mat4Like } from '../types/transforms.js';
import type { Intrinsics, Viewport } from './options.js';
import { checkFinite, checkPositive, refuse } from './support/checks.js';
import { topY } from './support/clip.js';
import { distanceAt } from './support/distance.js';
import { writePerspective } from './support/lens.js';

/**
 * The lens of a pinhole camera: a point at `x`, `y` and distance `d` in eye space, where y is up, lands on the pixel
 * `cx + fx·x / d`, `cy − fy·y / d`. OpenCV puts a pixel's centre on whole numbers, so add 0.5 to its `cx` and `cy`.
 */
export function fromIntrinsics(options: Intrinsics, out?: Mat4): Mat4 {
  const caller = 'cameras.fromIntrinsics';
  const width = checkPositive(caller, 'width', options.width);
  const height = checkPositive(caller, 'height', options.height);
  return writePerspective(
    caller,
    options,
    (2 * checkPositive(caller, 'fx', options.fx)) / width,
    (2 * checkPositive(caller, 'fy', options.fy)) / height,
    (2 * checkFinite(caller, 'cx', options.cx)) / width - 1,
    1 - (2 * checkFinite(caller, 'cy', options.cy)) / height,
    out,
  );
}

/**
 * The options from which `fromIntrinsics` would make this lens, for an image of the given size. The hand is read from
 * the lens, and `near` and `far` are measured on its axis. An orthographic or skewed lens, or a lens times a view,
 * throws a `RangeError`.
 */
export function toIntrinsics(lens: Mat4Like, image: Omit<Viewport, 'x' | 'y'>): Required<Intrinsics>;
export function toIntrinsics(lens: Numbers, image: Viewport): Required<Intrinsics> {
  const caller = 'cameras.toIntrinsics';
  const { clipSpace = 'webgl', reversedZ = false } = image;
  const width = checkPositive(caller, 'width', image.width);
  const height = checkPositive(caller, 'height', image.height);
  const forward = lens[11];
  if (!forward || [1, 3, 4, 7, 12, 13, 15].some((cell) => lens[cell])) {
    refuse(caller, 'lens', 'no pinhole', 'a perspective lens alone');
  }
  return {
    fx: (lens[0] / Math.abs(forward)) * (width / 2),
    fy: (lens[5] / Math.abs(forward)) * (height / 2) * topY(image),
    cx: (1 + lens[8] / forward) * (width / 2),
    cy: (1 - (lens[9] / forward) * topY(image)) * (height / 2),
    width,
    height,
    near: distanceAt(caller, reversedZ ? 1 : 0, lens, image),
    far: distanceAt(caller, reversedZ ? 0 : 1, lens, image),
    clipSpace,
    reversedZ,
    handedness: forward > 0 ? 'left' : 'right',
  };
}
