import type { Untagged } from '../types/tags.js';
import type { Mat4 } from '../types/transforms.js';
import type { Direction3, Point3, Vec3Like } from '../types/vectors.js';

/** Clip depth runs from −1 to 1 in `'webgl'` and `'opengl'`, and from 0 to 1 in the rest. `'vulkan'` has y down. */
export type ClipSpace = 'webgl' | 'opengl' | 'webgpu' | 'direct3d' | 'metal' | 'vulkan';

/** A right-handed eye looks down −Z, and a left-handed one down +Z. Both have +X to the right and +Y up. */
export type Handedness = 'right' | 'left';

/** The conventions of a lens. Give the same ones to whatever reads that lens. */
export interface ClipOptions {
  /** `'webgl'` unless given. */
  readonly clipSpace?: ClipSpace;
  /** Puts the near plane at depth 1 and the far plane at 0. `false` unless given. */
  readonly reversedZ?: boolean;
  /** `'right'` unless given. */
  readonly handedness?: Handedness;
}

/** What `cameras.perspective` takes. */
export interface PerspectiveOptions extends ClipOptions {
  /** The whole angle from bottom to top, in radians. */
  readonly fovY: number;
  /** Width over height. */
  readonly aspect: number;
  /** The distance to the near plane, above 0. */
  readonly near: number;
  /** The distance to the far plane: `Infinity` unless given. */
  readonly far?: number;
}

/** What `cameras.offCenter` takes: the edges of the picture on the near plane, in eye space. */
export interface OffCenterOptions extends ClipOptions {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
  /** The distance to the near plane, above 0. */
  readonly near: number;
  /** The distance to the far plane: `Infinity` unless given. */
  readonly far?: number;
}

/** What `cameras.orthographic` takes: the sides of the box that is seen, in eye space. */
export interface OrthographicOptions extends OffCenterOptions {
  /** The distance to the near plane, which may be zero or negative. */
  readonly near: number;
  /** The distance to the far plane, which must be finite. */
  readonly far: number;
}

/** A pinhole camera, in pixels from the image's top left corner. The centre of the first pixel is at 0.5, 0.5. */
export interface Intrinsics extends ClipOptions {
  /** The focal length, in pixel widths. */
  readonly fx: number;
  /** The focal length, in pixel heights. */
  readonly fy: number;
  /** Where the axis meets the image, from the left. */
  readonly cx: number;
  /** Where the axis meets the image, from the top. */
  readonly cy: number;
  readonly width: number;
  readonly height: number;
  /** The distance to the near plane, above 0. */
  readonly near: number;
  /** The distance to the far plane: `Infinity` unless given. */
  readonly far?: number;
}

/** A rectangle of pixels, counted from the top left as a mouse does, and the conventions of the lens that fills it. */
export interface Viewport extends ClipOptions {
  /** 0 unless given. */
  readonly x?: number;
  /** 0 unless given. */
  readonly y?: number;
  readonly width: number;
  readonly height: number;
}

/** What `cameras.lookAt` takes. */
export interface LookAtOptions<World = Untagged> {
  readonly eye: Vec3Like<World, 'point'>;
  readonly target: Vec3Like<NoInfer<World>, 'point'>;
  /** What points up in the picture, at any length: +Y unless given. */
  readonly up?: Vec3Like<NoInfer<World>, 'direction' | 'normal'>;
  /** `'right'` unless given. */
  readonly handedness?: Handedness;
}

/** What `cameras.aim` takes. */
export interface AimAtOptions<Model = Untagged, World = Untagged> {
  readonly position: Vec3Like<World, 'point'>;
  readonly target: Vec3Like<NoInfer<World>, 'point'>;
  /** The world's up, at any length: +Y unless given. */
  readonly up?: Vec3Like<NoInfer<World>, 'direction' | 'normal'>;
  /** The way that the model faces in its own space, at any length: +Z unless given. */
  readonly front?: Vec3Like<Model, 'direction' | 'normal'>;
}

/** What `cameras.fit` takes. */
export interface FitOptions<World = Untagged> {
  /** The way that the camera looks, from the eye to the target, at any length: −Z unless given. */
  readonly direction?: Vec3Like<World, 'direction' | 'normal'>;
  /** +Y unless given. */
  readonly up?: Vec3Like<World, 'direction' | 'normal'>;
  /** The whole angle from bottom to top, in radians. */
  readonly fovY: number;
  /** Width over height. */
  readonly aspect: number;
}

/** A camera that sees the whole of a box. Pass it to `lookAt`, and spread it into a lens's options. */
export interface Framing<World = Untagged> {
  eye: Point3<World>;
  target: Point3<World>;
  /** The picture's up, of unit length. */
  up: Direction3<World>;
  near: number;
  far: number;
  /** The sides of the smallest `orthographic` lens of the same aspect that sees the box. */
  sides: { left: number; right: number; bottom: number; top: number };
}

/** What `cameras.stereo` takes. */
export interface StereoOptions extends PerspectiveOptions {
  /** The distance between the eyes. */
  readonly separation: number;
  /** The distance at which the two pictures agree. It may be `Infinity`. */
  readonly convergence: number;
}

/** One eye of a stereo pair. */
export interface StereoEye {
  /** Where the eye stands in the eye space of the camera between the two. */
  offset: Direction3;
  /** From this eye's own space to clip space. */
  lens: Mat4;
}

/** The view through a portal or a mirror. */
export interface PortalView<World = Untagged, Eye = Untagged> {
  view: Mat4<World, Eye>;
  /** Whether `view` mirrors, so that front faces wind the other way on the screen. */
  mirrors: boolean;
}

/** How a depth buffer stores its values. */
export type DepthFormat = 'unorm16' | 'unorm24' | 'float32';

/** What `cameras.depthResolution` takes. */
export interface DepthResolutionOptions extends ClipOptions {
  readonly format: DepthFormat;
}

/** The part of a frustum between two distances along its axis. An end that is left out is the frustum's own. */
export interface FrustumSlice {
  readonly near?: number;
  readonly far?: number;
}
