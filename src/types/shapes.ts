import type { SpaceTag, Untagged } from './tags.js';
import type { Four, Input } from './tuples.js';
import type { Direction3, Point3, Vec3Like } from './vectors.js';

/** `[x, y, z, d]`: the points `p` with `n·p + d = 0`, where `n` is the first three. */
export type Plane<Space = Untagged> = Four & SpaceTag<'plane', Space, Untagged>;
/** Any array that can be read as a `Plane`. */
export type PlaneLike<Space = Untagged> = Input<Four> & SpaceTag<'plane', Space, Untagged>;

/** The points `origin + t·direction` for `t ≥ 0`. The direction may have any length. */
export interface Ray<Space = Untagged> {
  origin: Point3<Space>;
  direction: Direction3<Space>;
}
/** Anything that can be read as a `Ray`. */
export interface RayLike<Space = Untagged> {
  readonly origin: Vec3Like<Space, 'point'>;
  readonly direction: Vec3Like<Space, 'direction'>;
}

/** A box along the axes. It is empty when `min` is past `max` on any of them. */
export interface Box<Space = Untagged> {
  min: Point3<Space>;
  max: Point3<Space>;
}
/** Anything that can be read as a `Box`. */
export interface BoxLike<Space = Untagged> {
  readonly min: Vec3Like<Space, 'point'>;
  readonly max: Vec3Like<Space, 'point'>;
}

/** A solid sphere. It is empty when its radius is negative. */
export interface Sphere<Space = Untagged> {
  center: Point3<Space>;
  radius: number;
}
/** Anything that can be read as a `Sphere`. */
export interface SphereLike<Space = Untagged> {
  readonly center: Vec3Like<Space, 'point'>;
  readonly radius: number;
}

/** All the points within `radius` of the segment from `start` to `end`. It is empty when its radius is negative. */
export interface Capsule<Space = Untagged> {
  start: Point3<Space>;
  end: Point3<Space>;
  radius: number;
}
/** Anything that can be read as a `Capsule`. */
export interface CapsuleLike<Space = Untagged> {
  readonly start: Vec3Like<Space, 'point'>;
  readonly end: Vec3Like<Space, 'point'>;
  readonly radius: number;
}

/** Six planes with unit normals that point inward. An infinite far plane is `[0, 0, 0, 1]`, which holds every point. */
export type Frustum<Space = Untagged> = [
  left: Plane<Space>,
  right: Plane<Space>,
  bottom: Plane<Space>,
  top: Plane<Space>,
  near: Plane<Space>,
  far: Plane<Space>,
];
/** Any list of six planes that can be read as a `Frustum`. */
export type FrustumLike<Space = Untagged> = readonly PlaneLike<Space>[];
