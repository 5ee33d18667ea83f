import type { Untagged } from './tags.js';
import type { Quat, QuatLike } from './transforms.js';
import type { Vec2, Vec2Like, Vec3, Vec3Like } from './vectors.js';

/** The factors of an affine matrix, `T·R·S·H`: shear acts first, then scale, rotation and translation. */
export interface TransformParts<From = Untagged, To = Untagged> {
  translation: Vec3<To>;
  rotation: Quat<From, To>;
  /** Only x is ever negative in the result of `decompose`, and then the matrix mirrors. */
  scale: Vec3;
  /** `xy, xz, yz`: the cells above the diagonal of ones in `H`. */
  shear: Vec3;
}
/** Some of the `TransformParts`, in any arrays. What is left out does nothing. */
export interface TransformPartsLike<From = Untagged, To = Untagged> {
  readonly translation?: Vec3Like<To> | undefined;
  readonly rotation?: QuatLike<From, To> | undefined;
  readonly scale?: Vec3Like | undefined;
  readonly shear?: Vec3Like | undefined;
}

/** The factors of a transform of the plane, `T·R·S·H`. */
export interface TransformParts2<To = Untagged> {
  translation: Vec2<To>;
  /** In radians, from +X towards +Y. */
  rotation: number;
  /** Only x is ever negative in the result of `decompose`, and then the transform mirrors. */
  scale: Vec2;
  /** How much of y is added to x. */
  shear: number;
}
/** Some of the `TransformParts2`, in any arrays. What is left out does nothing. */
export interface TransformParts2Like<To = Untagged> {
  readonly translation?: Vec2Like<To> | undefined;
  readonly rotation?: number | undefined;
  readonly scale?: Vec2Like | undefined;
  readonly shear?: number | undefined;
}
