import type { ClipOptions } from '../cameras/index.js';
import type { Point3, Quat, Untagged, Vec3 } from '../types/index.js';

/**
 * The narrowest family that a matrix is in. `'rigid'` turns and moves. `'similarity'` also scales evenly, or mirrors.
 * `'perspective'` is a lens alone, and a lens times a view is `'projective'`. An orthographic lens is `'affine'`.
 * `'singular'` is whatever has no inverse, as a matrix that holds NaN has none.
 */
export type MatrixKind = 'identity' | 'rigid' | 'similarity' | 'affine' | 'perspective' | 'projective' | 'singular';

/** The options that build a lens, when passed to the function of `cameras` that `type` names. */
export type Lens = Required<ClipOptions> & { near: number; far: number } & (
    | { type: 'perspective'; fovY: number; aspect: number }
    | { type: 'offCenter' | 'orthographic'; left: number; right: number; bottom: number; top: number }
  );

/** A pinhole camera's intrinsics, in pixels: its matrix has the rows `fx, skew, cx`, `0, fy, cy` and `0, 0, 1`. */
export interface Pinhole {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  skew: number;
}

/** A likely fault. `code` is for programs and will not change; `message` is for people. */
export interface Warning {
  code: 'transposed' | 'drifted' | 'singular' | 'nan' | 'infinite' | 'last-cell' | 'few-digits';
  message: string;
}

/** What a matrix does. A field that does not apply is `null`. */
export interface Explanation<From = Untagged> {
  kind: MatrixKind;
  /** `null` when the matrix holds NaN or infinity. */
  determinant: number | null;
  /** Whether an affine matrix turns a right hand into a left one. */
  mirrors: boolean | null;
  /** With `rotation`, `scale` and `shear`, the parts of an affine matrix, as `mat4.compose` takes them. */
  translation: Vec3 | null;
  rotation: Quat | null;
  scale: Vec3 | null;
  shear: Vec3 | null;
  /** Where the camera of a view-projection, or of a pinhole's projection, stands. */
  eye: Point3<From> | null;
  /** The lens, or a view-projection's lens, once for each clip space that fits. The numbers cannot tell which is meant. */
  lenses: Lens[] | null;
  /** Present only where an affine matrix looks like a pinhole camera's `K`, or its projection `K·[R t]`. */
  intrinsics?: Pinhole;
  warnings: Warning[];
}
