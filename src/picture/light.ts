import { transformPoints } from '../batch/index.js';
import { cameras } from '../cameras/index.js';
import { mat4, vec3 } from '../math/index.js';
import type { Mat4, Vec3 } from '../types/index.js';
import { CLIP, clipToRaster } from './camera.js';
import { Raster } from './raster.js';
import type { Color } from './shape.js';
import { Strokes } from './strokes.js';

const SIZE = 1024;
/** Half the side of the shadow map, and how far its depths reach either way. */
const REACH = 1.05;
const DEPTH = 8;
const TEXEL = (2 * REACH) / SIZE;
const TAPS = 12;

const SUN: Vec3 = [0.7, 0.66, 0.6];
const SKY: Vec3 = [0.36, 0.39, 0.44];
const BOUNCE: Vec3 = [0.16, 0.15, 0.15];
const FILL: Vec3 = [0.1, 0.12, 0.16];

/** A warm sun that casts shadows, a cool light from the other side, and the sky. */
export class Light {
  readonly #toSun = vec3.normalize([-0.3, 0.95, 0.8]);
  readonly #toFill = vec3.normalize([1, 0.15, 0.1]);
  readonly #shadows = new Raster(SIZE, SIZE);
  readonly #toShadows: Mat4;
  /** A spiral of places in the unit disc. */
  readonly #taps = new Float64Array(2 * TAPS);
  readonly #place: Vec3 = [0, 0, 0];

  constructor() {
    const sides = { left: -REACH, right: REACH, bottom: -REACH, top: REACH };
    this.#toShadows = mat4.chain(
      cameras.lookAt({ eye: this.#toSun, target: [0, 0, 0] }),
      cameras.orthographic({ ...sides, near: -DEPTH, far: DEPTH, ...CLIP }),
      clipToRaster(SIZE, SIZE),
    );
    for (let tap = 0; tap < TAPS; tap++) {
      const [radius, angle] = [Math.sqrt((tap + 0.5) / TAPS), tap * Math.PI * (3 - Math.sqrt(5))];
      this.#taps.set([radius * Math.cos(angle), radius * Math.sin(angle)], 2 * tap);
    }
  }

  castShadow(points: Float64Array, indices: Uint32Array): void {
    const projected = transformPoints(this.#toShadows, points);
    for (let at = 0; at < indices.length; at += 3) {
      this.#shadows.triangle(projected, indices[at], indices[at + 1], indices[at + 2], 0);
    }
  }

  /** Lines have no thickness of their own, so their shadows are given one. */
  castLines(points: Float64Array, elements: readonly number[]): void {
    const samples = transformPoints(this.#toShadows, points);
    new Strokes({ samples, elements, ends: 2, width: 4, colorOf() {} }).draw(this.#shadows, 0);
  }

  /** How much of the sun a point sees, 0 to 1. The shadow's edge is `blur` texels wide each way. */
  sunAt(point: Vec3, blur: number): number {
    const place = mat4.transformPoint(this.#toShadows, point, this.#place);
    const { depths } = this.#shadows;
    const taps = this.#taps;
    const depth = Math.max(place[2], 0);
    let lit = TAPS;
    for (let tap = 0; tap < 2 * TAPS; tap += 2) {
      const column = Math.floor(place[0] + blur * taps[tap]);
      const row = Math.floor(place[1] + blur * taps[tap + 1]);
      if (column >= 0 && column < SIZE && row >= 0 && row < SIZE && depths[row * SIZE + column] > depth) lit--;
    }
    return lit / TAPS;
  }

  /** Multiplies a base colour by the light that falls on it. */
  illuminate(point: Vec3, normal: Vec3, color: Color): void {
    let sun = Math.max(vec3.dot(normal, this.#toSun), 0);
    // Lifted clear of the texels that the surface itself fills.
    if (sun > 0) sun *= this.sunAt(vec3.addScaled(point, normal, 6 * TEXEL, this.#place), 3);
    const fill = Math.max(vec3.dot(normal, this.#toFill), 0);
    const sky = 0.5 + 0.5 * normal[1];
    for (let channel = 0; channel < 3; channel++) {
      color[channel] *= SUN[channel] * sun + FILL[channel] * fill + SKY[channel] * sky + BOUNCE[channel] * (1 - sky);
    }
  }
}
