import { toSrgb } from './color.js';
import type { Ground } from './ground.js';
import { Raster } from './raster.js';
import { type Color, SAMPLES, type Shape, type Size } from './shape.js';

/** How finely linear light is tabled. A step is less than one level of sRGB, even in the darkest. */
const LEVELS = 4095;

/** Draws the shapes over the ground, and gives three bytes of sRGB a pixel. */
export function develop(shapes: readonly Shape[], ground: Ground, { width, height }: Size): Uint8Array {
  const raster = new Raster(width * SAMPLES, height * SAMPLES);
  const firstIds = new Int32Array(shapes.length + 1);
  for (const [index, shape] of shapes.entries()) {
    shape.draw(raster, firstIds[index]);
    firstIds[index + 1] = firstIds[index] + shape.count;
  }

  const srgb = Uint8Array.from({ length: LEVELS + 1 }, (_, level) => Math.round(255 * toSrgb(level / LEVELS)));
  const pixels = new Uint8Array(3 * width * height);
  const sum = new Float64Array(3);
  const color: Color = [0, 0, 0, 0];
  const add = (samples: number): void => {
    for (let channel = 0; channel < 3; channel++) sum[channel] += samples * Math.min(Math.max(color[channel], 0), 1);
  };

  const developPixel = (x: number, y: number): void => {
    let empty = 0;
    for (let down = 0; down < SAMPLES; down++) {
      // An element is shaded once in each row of samples, and the rows start on a diagonal.
      let shaded = -1;
      for (let across = 0; across < SAMPLES; across++) {
        const column = x * SAMPLES + ((down + across) % SAMPLES);
        const row = y * SAMPLES + down;
        const id = raster.ids[row * raster.width + column];
        if (id < 0) {
          empty++;
          continue;
        }
        if (id !== shaded) {
          const owner = ownerOf(firstIds, id);
          shapes[owner].shade(id - firstIds[owner], column, row, color);
          shaded = id;
        }
        add(1);
      }
    }
    if (empty > 0) {
      ground.shade(x, y, color);
      add(empty);
    }
    for (let channel = 0; channel < 3; channel++) {
      pixels[3 * (y * width + x) + channel] = srgb[Math.round((sum[channel] * LEVELS) / SAMPLES ** 2)];
      sum[channel] = 0;
    }
  };
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) developPixel(x, y);
  return pixels;
}

/** The last shape whose first id is not past `id`. */
function ownerOf(firstIds: Int32Array, id: number): number {
  let low = 0;
  for (let high = firstIds.length - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (firstIds[middle] <= id) low = middle;
    else high = middle;
  }
  return low;
}
