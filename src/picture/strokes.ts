import type { Raster } from './raster.js';
import { type Color, SAMPLES, type Shape } from './shape.js';

/** A stroke that lies on a surface shows over it. */
const NEARNESS = 1.002;

export interface StrokeData {
  /** For each vertex, x and y in samples, and depth. */
  readonly samples: Float64Array;
  readonly elements: ArrayLike<number>;
  /** How many vertices an element has: two for lines, and one for points. */
  readonly ends: number;
  /** In pixels. */
  readonly width: number;
  readonly colorOf: (vertex: number, out: Color) => void;
}

/** Unlit lines or points, of one width on the picture however far away they are. */
export class Strokes implements Shape {
  readonly count: number;
  readonly #data: StrokeData;

  constructor(data: StrokeData) {
    this.count = data.elements.length / data.ends;
    this.#data = data;
  }

  draw(raster: Raster, firstId: number): void {
    const { samples, elements, ends, width } = this.#data;
    const reach = (width * SAMPLES) / 2;
    const corners = new Float64Array(12);
    for (let stroke = 0; stroke < this.count; stroke++) {
      const from = 3 * elements[stroke * ends];
      const to = 3 * elements[stroke * ends + ends - 1];
      const angle = Math.atan2(samples[to + 1] - samples[from + 1], samples[to] - samples[from]);
      const x = reach * Math.cos(angle);
      const y = reach * Math.sin(angle);
      for (let corner = 0; corner < 4; corner++) {
        const end = corner < 2 ? from : to;
        const along = corner < 2 ? -1 : 1;
        const across = corner % 2 === 0 ? -1 : 1;
        corners[3 * corner] = samples[end] + along * x - across * y;
        corners[3 * corner + 1] = samples[end + 1] + along * y + across * x;
        corners[3 * corner + 2] = samples[end + 2];
      }
      raster.triangle(corners, 0, 1, 2, firstId + stroke, NEARNESS);
      raster.triangle(corners, 1, 3, 2, firstId + stroke, NEARNESS);
    }
  }

  shade(stroke: number, _x: number, _y: number, out: Color): void {
    const { elements, ends, colorOf } = this.#data;
    colorOf(elements[stroke * ends], out);
  }
}
