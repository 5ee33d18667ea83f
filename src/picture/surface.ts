import { transformPoints } from '../batch/index.js';
import { triangle3 } from '../geometry/index.js';
import { vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Camera } from './camera.js';
import type { Light } from './light.js';
import { type Paint, Spot } from './paint.js';
import type { Raster } from './raster.js';
import { type Color, SAMPLES, type Shape } from './shape.js';

/**
 * The back of a one-sided triangle goes behind everything else. Culling it would leave a wall that faces away out of
 * the picture; drawing it in place would let an outline's inside-out hull hide the model.
 */
const BEHIND_ALL = 2 ** -30;
/** Blended triangles cover as many of a pixel's samples as their alpha says, in this order, and so need no sorting. */
const COVER_ORDER = [0, 7, 3, 6, 5, 2, 4, 1, 8];

export interface SurfaceData {
  readonly points: Float64Array;
  readonly indices: Uint32Array;
  /** Without them it is shaded flat, as glTF asks. */
  readonly normals: Float32Array | null;
  readonly paint: Paint;
}

const spot = /* @__PURE__ */ new Spot();
const color: Color = [0, 0, 0, 0];
const corners: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];
const point: Vec3 = [0, 0, 0];
const normal: Vec3 = [0, 0, 0];

/** The lit triangles of a mesh. */
export class Surface implements Shape {
  readonly count: number;
  readonly #data: SurfaceData;
  readonly #samples: Float64Array;
  readonly #light: Light;

  constructor(data: SurfaceData, camera: Camera, light: Light) {
    this.count = data.indices.length / 3;
    this.#data = data;
    this.#samples = transformPoints(camera.toSamples, data.points);
    this.#light = light;
  }

  draw(raster: Raster, firstId: number): void {
    const { indices, paint } = this.#data;
    const { alphaMode = 'opaque', alphaCutoff = 0, doubleSided = false } = paint.material ?? {};
    let triangle = 0;
    const isSolidAt = (x: number, y: number): boolean => {
      this.#locate(triangle, x, y);
      paint.colorAt(spot, color);
      if (alphaMode === 'mask') return color[3] >= alphaCutoff;
      return color[3] * COVER_ORDER.length > COVER_ORDER[(y % SAMPLES) * SAMPLES + (x % SAMPLES)] + 0.5;
    };
    const covers = alphaMode === 'opaque' ? undefined : isSolidAt;
    for (; triangle < this.count; triangle++) {
      const at = 3 * triangle;
      const nearness = doubleSided || this.#facesEye(triangle) ? 1 : BEHIND_ALL;
      raster.triangle(
        this.#samples,
        indices[at],
        indices[at + 1],
        indices[at + 2],
        firstId + triangle,
        nearness,
        covers,
      );
    }
  }

  shade(triangle: number, x: number, y: number, out: Color): void {
    const { points, normals, paint } = this.#data;
    this.#locate(triangle, x, y);
    paint.colorAt(spot, out);
    for (let axis = 0; axis < 3; axis++) {
      point[axis] = spot.read(points, 3, axis);
      normal[axis] = normals ? spot.read(normals, 3, axis) : 0;
    }
    if (vec3.lengthSquared(normal) === 0) {
      for (let corner = 0; corner < 3; corner++) vec3.load(points, 3 * spot.vertices[corner], corners[corner]);
      triangle3.normal(corners[0], corners[1], corners[2], normal);
    }
    vec3.multiplyScalar(normal, (this.#facesEye(triangle) ? 1 : -1) / (vec3.length(normal) || 1), normal);
    this.#light.illuminate(point, normal, out);
  }

  #facesEye(triangle: number): boolean {
    const { indices } = this.#data;
    const third = 3 * indices[3 * triangle + 2];
    // Rows count downward, so counter-clockwise is negative.
    return (
      this.#span(indices[3 * triangle], indices[3 * triangle + 1], this.#samples[third], this.#samples[third + 1]) < 0
    );
  }

  /** Sets `spot` to what a sample shows of a triangle. Weighting by depth undoes the perspective. */
  #locate(triangle: number, x: number, y: number): void {
    const { vertices, weights } = spot;
    for (let corner = 0; corner < 3; corner++) vertices[corner] = this.#data.indices[3 * triangle + corner];
    let total = 0;
    for (let corner = 0; corner < 3; corner++) {
      const span = this.#span(vertices[(corner + 1) % 3], vertices[(corner + 2) % 3], x + 0.5, y + 0.5);
      weights[corner] = Math.abs(span) * this.#samples[3 * vertices[corner] + 2] + Number.MIN_VALUE;
      total += weights[corner];
    }
    for (let corner = 0; corner < 3; corner++) weights[corner] /= total;
  }

  /** Twice the signed area between two vertices and a place on the raster. */
  #span(from: number, to: number, x: number, y: number): number {
    const samples = this.#samples;
    return (samples[3 * from] - x) * (samples[3 * to + 1] - y) - (samples[3 * from + 1] - y) * (samples[3 * to] - x);
  }
}
