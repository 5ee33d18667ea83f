import type { MapTag, Untagged } from './tags.js';
import type { Eight, Four, Input, Nine, Six, Sixteen, Twelve } from './tuples.js';

/** A 2 by 2 matrix, stored by column. */
export type Mat2<From = Untagged, To = Untagged> = Four & MapTag<'mat2', From, To>;
/** Any array that can be read as a `Mat2`. */
export type Mat2Like<From = Untagged, To = Untagged> = Input<Four> & MapTag<'mat2', From, To>;

/** A 3 by 3 matrix, stored by column. */
export type Mat3<From = Untagged, To = Untagged> = Nine & MapTag<'mat3', From, To>;
/** Any array that can be read as a `Mat3`. */
export type Mat3Like<From = Untagged, To = Untagged> = Input<Nine> & MapTag<'mat3', From, To>;

/** A 4 by 4 matrix, stored by column: the translation is at 12, 13, 14. */
export type Mat4<From = Untagged, To = Untagged> = Sixteen & MapTag<'mat4', From, To>;
/** Any array that can be read as a `Mat4`. */
export type Mat4Like<From = Untagged, To = Untagged> = Input<Sixteen> & MapTag<'mat4', From, To>;

/** A transform of the plane in canvas order, `a, b, c, d, e, f`: two axes, then the translation. */
export type Affine2<From = Untagged, To = Untagged> = Six & MapTag<'affine2', From, To>;
/** Any array that can be read as an `Affine2`. */
export type Affine2Like<From = Untagged, To = Untagged> = Input<Six> & MapTag<'affine2', From, To>;

/** A `Mat4` less its constant last row: three axes, then the translation at 9, 10, 11. */
export type Affine3<From = Untagged, To = Untagged> = Twelve & MapTag<'affine3', From, To>;
/** Any array that can be read as an `Affine3`. */
export type Affine3Like<From = Untagged, To = Untagged> = Input<Twelve> & MapTag<'affine3', From, To>;

/** A quaternion, `x, y, z, w`. A rotation is one of unit length. */
export type Quat<From = Untagged, To = Untagged> = Four & MapTag<'quat', From, To>;
/** Any array that can be read as a `Quat`. */
export type QuatLike<From = Untagged, To = Untagged> = Input<Four> & MapTag<'quat', From, To>;

/** A rigid motion as a dual quaternion: the real part, then the dual part, each `x, y, z, w`. */
export type DualQuat<From = Untagged, To = Untagged> = Eight & MapTag<'dualQuat', From, To>;
/** Any array that can be read as a `DualQuat`. */
export type DualQuatLike<From = Untagged, To = Untagged> = Input<Eight> & MapTag<'dualQuat', From, To>;

/** A matrix of any size, stored by column: row `i` of column `j` is `elements[j * rows + i]`. */
export interface MatN<From = Untagged, To = Untagged> extends MapTag<'matN', From, To> {
  rows: number;
  columns: number;
  elements: number[];
}
/** Anything that can be read as a `MatN`. */
export interface MatNLike<From = Untagged, To = Untagged> extends MapTag<'matN', From, To> {
  readonly rows: number;
  readonly columns: number;
  readonly elements: ArrayLike<number>;
}
