import { bounds, transformPoints } from '../batch/index.js';
import { cameras } from '../cameras/index.js';
import { box3 } from '../geometry/index.js';
import { mat4 } from '../math/index.js';
import type { Box, Mat4, Vec3 } from '../types/index.js';
import { SAMPLES, type Size } from './shape.js';

/** From the front, which in glTF is +Z, a little to the side and from above. */
const TO_EYE: Vec3 = [0.72, 0.42, 1];
const FOV_Y = 0.5;
/** How much of the picture's height or width the subject may fill. */
const FILL = 0.92;

/** Reversed depth with no far plane is a constant over the distance, which interpolation needs. */
export const CLIP = { clipSpace: 'webgpu', reversedZ: true } as const;

export interface Camera {
  readonly size: Size;
  readonly eye: Vec3;
  readonly view: Mat4;
  readonly toClip: Mat4;
  /** To x and y in samples, and depth. */
  readonly toSamples: Mat4;
}

/** From clip space to a raster's columns and rows. */
export function clipToRaster(width: number, height: number): Mat4 {
  return mat4.compose({ translation: [width / 2, height / 2, 0], scale: [width / 2, -height / 2, 1] });
}

/** The camera that sees all of these points. Their box is taken square to the view, where it is tightest. */
export function frameCamera(pointSets: Iterable<Float64Array>, size: Size): Camera {
  const turn = cameras.lookAt({ eye: [0, 0, 0], target: [-TO_EYE[0], -TO_EYE[1], -TO_EYE[2]] });
  const box: Box = box3.empty();
  for (const points of pointSets) {
    box3.union(box, bounds(transformPoints(turn, points, new Float32Array(points.length))), box);
  }
  const aspect = size.width / size.height;
  const framing = cameras.fit(box, { fovY: FOV_Y * FILL, aspect });
  const view = mat4.chain(turn, cameras.lookAt(framing));
  const toClip = mat4.chain(view, cameras.perspective({ fovY: FOV_Y, aspect, near: framing.near, ...CLIP }));
  return {
    size,
    eye: mat4.transformPoint(mat4.invertRigid(turn), framing.eye),
    view,
    toClip,
    toSamples: mat4.chain(toClip, clipToRaster(size.width * SAMPLES, size.height * SAMPLES)),
  };
}
