import type { Float64Result, Int32Result } from '../types/buffers.js';
import type { BoxLike, CapsuleLike, Normal3, Point3, SphereLike, Untagged } from '../types/index.js';
import type { MeshAttribute } from './mesh-types.js';

/** What every `raycast` takes. */
export interface RaycastOptions {
  /** The least distance that counts, 0 unless given. A hit at exactly `near` counts. */
  readonly near?: number;
  /** The greatest distance that counts, `Infinity` unless given. A hit at exactly `far` counts. */
  readonly far?: number;
  /** The sides that stop a ray, `'both'` unless given. A triangle's corners run counter-clockwise from the front. */
  readonly faces?: 'both' | 'front' | 'back';
}

/** A place on a mesh that a query found. */
export interface Hit<Space = Untagged> {
  /** From the ray's origin, or the point asked about: a length, whatever the ray's direction measures. */
  distance: number;
  point: Point3<Space>;
  /** The triangle's unit normal, on its front, whichever side was hit. */
  normal: Normal3<Space>;
  /** Its corners are `indices[3 * triangle]` and the next two. */
  triangle: number;
  /** The weight of each corner at `point`. They sum to one. */
  barycentric: [a: number, b: number, c: number];
}

/** What `sweep` takes: a sphere or a capsule. One of negative radius is empty, and touches nothing. */
export type SweepShape<Space = Untagged> = SphereLike<Space> | CapsuleLike<Space>;

/** What `overlap` takes: a sphere, a capsule, or a box, which may be endless. */
export type OverlapShape<Space = Untagged> = SweepShape<Space> | BoxLike<Space>;

/** What every `sweep` and `overlap` takes. */
export interface ShapeOptions {
  /** The sides that a shape can touch, `'both'` unless given. With `'front'` it passes through from behind. */
  readonly faces?: 'both' | 'front' | 'back';
}

/** Where a shape touches a triangle. `point` is on the triangle. */
export interface ShapeHit<Space = Untagged> extends Hit<Space> {
  /** How far the shape went, as a length. It is 0 for an overlap. */
  distance: number;
  /** A unit vector from the surface to the shape. At an edge or a corner it is not the triangle's normal. */
  normal: Normal3<Space>;
  /** How far the shape must move along `normal` to be out of the triangle. It is 0 unless it was in it at the start. */
  depth: number;
}

/** Many rays, three numbers each in both arrays. */
export interface PackedRays {
  readonly origins: MeshAttribute;
  readonly directions: MeshAttribute;
}

/** The fields of a `Hit`, for each of many rays. A miss has the distance `Infinity`, the triangle −1, and zeros. */
export interface PackedHits {
  readonly distances: Float64Result;
  /** Three numbers a ray, as are `normals` and `barycentrics`. */
  readonly points: Float64Result;
  readonly normals: Float64Result;
  readonly triangles: Int32Result;
  readonly barycentrics: Float64Result;
}
