import { cameras } from '../cameras/index.js';
import { vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import { type Camera, CLIP } from './camera.js';
import { fromHex } from './color.js';
import type { Light } from './light.js';
import type { Color } from './shape.js';
import type { Studio } from './studio.js';

const BACKDROP = /* @__PURE__ */ fromHex(0x1b1f27);
const FLOOR = /* @__PURE__ */ fromHex(0x4b5361);
const LINE = /* @__PURE__ */ fromHex(0x8a94a6);
/** How far from under the model the floor has faded into the backdrop. */
const RADIUS = 3.2;
const SHADOW = 0.62;

/** What lies behind the model: a floor with a grid and the model's shadow. It is worked out, not drawn. */
export class Ground {
  readonly #studio: Studio;
  readonly #light: Light;
  readonly #eye: Vec3;
  /** The ray through the first pixel, and what a pixel to the right or down adds to it. */
  readonly #first: Vec3;
  readonly #right: Vec3;
  readonly #down: Vec3;
  readonly #ray: Vec3 = [0, 0, 0];
  readonly #point: Vec3 = [0, 0, 0];

  constructor(studio: Studio, { size, eye, toClip }: Camera, light: Light) {
    const viewport = { ...size, ...CLIP };
    const rayThrough = (x: number, y: number) =>
      vec3.subtract(cameras.unproject([x, y, 1], toClip, viewport) as Vec3, eye);
    this.#studio = studio;
    this.#light = light;
    this.#eye = eye;
    this.#first = rayThrough(0.5, 0.5);
    this.#right = vec3.subtract(rayThrough(1.5, 0.5), this.#first);
    this.#down = vec3.subtract(rayThrough(0.5, 1.5), this.#first);
  }

  shade(x: number, y: number, out: Color): void {
    const ray = vec3.addScaled(vec3.addScaled(this.#first, this.#right, x, this.#ray), this.#down, y, this.#ray);
    const distance = (this.#studio.floor - this.#eye[1]) / ray[1];
    const point = vec3.addScaled(this.#eye, ray, distance, this.#point);
    const near = distance > 0 ? 1 - (point[0] ** 2 + point[2] ** 2) / RADIUS ** 2 : 0;
    if (!(near > 0)) {
      for (let channel = 0; channel < 3; channel++) out[channel] = BACKDROP[channel];
      return;
    }
    const line = 0.5 * Math.max(this.#lineAt(0, distance), this.#lineAt(2, distance));
    const lit = 1 - SHADOW * (1 - this.#light.sunAt(point, 9));
    for (let channel = 0; channel < 3; channel++) {
      const floor = (FLOOR[channel] + line * (LINE[channel] - FLOOR[channel])) * lit;
      out[channel] = BACKDROP[channel] + near * near * near * near * (floor - BACKDROP[channel]);
    }
  }

  /** How much of the pixel a line of the grid covers, of those that cross an axis. */
  #lineAt(axis: number, distance: number): number {
    const { origin, cell } = this.#studio;
    const lean = this.#ray[axis] / this.#ray[1];
    const byRight = this.#right[axis] - lean * this.#right[1];
    const byDown = this.#down[axis] - lean * this.#down[1];
    const cellsInPixel = (distance * Math.sqrt(byRight * byRight + byDown * byDown)) / cell;
    const cells = (this.#point[axis] - origin[axis]) / cell;
    return Math.max(1 - Math.abs(cells - Math.round(cells)) / cellsInPixel, 0);
  }
}
