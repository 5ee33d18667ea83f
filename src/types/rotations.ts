import type { Untagged } from './tags.js';
import type { Quat } from './transforms.js';
import type { Direction3, Vec3Like } from './vectors.js';

/**
 * The axes of three turns, in the order of their angles. Upper case turns about the moving axes and lower case about
 * the fixed ones, as in SciPy. three.js's `'XYZ'` means the same as ours.
 */
// biome-ignore format: a family a line
export type EulerOrder =
  | 'XYZ' | 'XZY' | 'YXZ' | 'YZX' | 'ZXY' | 'ZYX'
  | 'XYX' | 'XZX' | 'YXY' | 'YZY' | 'ZXZ' | 'ZYZ'
  | 'xyz' | 'xzy' | 'yxz' | 'yzx' | 'zxy' | 'zyx'
  | 'xyx' | 'xzx' | 'yxy' | 'yzy' | 'zxz' | 'zyz';

/** A rotation as a unit axis and the counter-clockwise angle about it, 0 to π. */
export interface AxisAngle<Space = Untagged> {
  axis: Direction3<Space>;
  angle: number;
}

/** A rotation as `swing·twist`: first a turn about an axis, then the shortest turn that carries that axis. */
export interface SwingTwist<From = Untagged, To = Untagged> {
  swing: Quat<From, To>;
  twist: Quat<From, From>;
}

/** How `quat.aim` holds the model. The vectors may have any length. */
export interface AimOptions<From = Untagged, To = Untagged> {
  /** The direction that the model's top leans towards. +Y unless given. */
  readonly up?: Vec3Like<To> | undefined;
  /** The model's own axis that is aimed. +Z unless given. */
  readonly front?: Vec3Like<From> | undefined;
}
