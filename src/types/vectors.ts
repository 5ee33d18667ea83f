import type { SpaceTag, Untagged } from './tags.js';
import type { Four, Input, Three, Two } from './tuples.js';

/** `[x, y]`, optionally tagged with its space and its kind: `'point'`, `'direction'` or `'normal'`. */
export type Vec2<Space = Untagged, Kind = Untagged> = Two & SpaceTag<'vec2', Space, Kind>;
/** Any array that can be read as a `Vec2`. */
export type Vec2Like<Space = Untagged, Kind = Untagged> = Input<Two> & SpaceTag<'vec2', Space, Kind>;
/** A position: a transform moves it. */
export type Point2<Space = Untagged> = Vec2<Space, 'point'>;
/** An offset or a heading: a transform turns and scales it, but does not move it. */
export type Direction2<Space = Untagged> = Vec2<Space, 'direction'>;
/** A perpendicular to a surface: it transforms by the inverse transpose. */
export type Normal2<Space = Untagged> = Vec2<Space, 'normal'>;

/** `[x, y, z]`, optionally tagged with its space and its kind: `'point'`, `'direction'` or `'normal'`. */
export type Vec3<Space = Untagged, Kind = Untagged> = Three & SpaceTag<'vec3', Space, Kind>;
/** Any array that can be read as a `Vec3`. */
export type Vec3Like<Space = Untagged, Kind = Untagged> = Input<Three> & SpaceTag<'vec3', Space, Kind>;
/** A position: a transform moves it. */
export type Point3<Space = Untagged> = Vec3<Space, 'point'>;
/** An offset or a heading: a transform turns and scales it, but does not move it. */
export type Direction3<Space = Untagged> = Vec3<Space, 'direction'>;
/** A perpendicular to a surface: it transforms by the inverse transpose. */
export type Normal3<Space = Untagged> = Vec3<Space, 'normal'>;

/** `[x, y, z, w]`, optionally tagged with its space and its kind: `'point'`, `'direction'` or `'normal'`. */
export type Vec4<Space = Untagged, Kind = Untagged> = Four & SpaceTag<'vec4', Space, Kind>;
/** Any array that can be read as a `Vec4`. */
export type Vec4Like<Space = Untagged, Kind = Untagged> = Input<Four> & SpaceTag<'vec4', Space, Kind>;
