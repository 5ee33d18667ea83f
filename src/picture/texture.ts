import type { ModelImage, ModelTexture } from '../animation/index.js';
import { imageTypeOf } from '../gltf/data/image-type.js';
import { fromSrgb } from './color.js';
import { countJpegTexels, decodeJpeg } from './jpeg.js';
import { countPngTexels, decodePng, type Texels } from './png.js';
import type { Color } from './shape.js';

const CLAMP_TO_EDGE = 33071;
const MIRRORED_REPEAT = 33648;
/** For all the images of a picture together: four of 4,096 by 4,096. */
const MOST_TEXELS = 2 ** 26;

const FORMATS = [
  { type: 'image/png', count: countPngTexels, decode: decodePng },
  { type: 'image/jpeg', count: countJpegTexels, decode: decodeJpeg },
];

const LINEAR = /* @__PURE__ */ Float32Array.from({ length: 256 }, (_, byte) => fromSrgb(byte / 255));

/** Decodes a model's PNG and JPEG images as they are asked for, and notes those that it has to do without. */
export class Images {
  /** Why each image that was asked for could not be used, by its index. */
  readonly faults = new Map<number, string>();
  readonly #images: readonly ModelImage[];
  readonly #decoded = new Map<number, Texels>();
  #texelsLeft = MOST_TEXELS;

  constructor(images: readonly ModelImage[]) {
    this.#images = images;
  }

  get(index: number): Texels | undefined {
    if (!this.#decoded.has(index) && !this.faults.has(index)) {
      const result = this.#decode(this.#images[index].bytes);
      if (typeof result === 'string') this.faults.set(index, result);
      else this.#decoded.set(index, result);
    }
    return this.#decoded.get(index);
  }

  #decode(bytes: Uint8Array | null): Texels | string {
    if (!bytes) return 'missing';
    const format = FORMATS.find(({ type }) => type === imageTypeOf(bytes));
    if (!format) return 'not PNG or JPEG';
    try {
      const texels = format.count(bytes);
      if (texels > this.#texelsLeft) return 'too large';
      this.#texelsLeft -= texels;
      return texels === 0 ? 'damaged' : format.decode(bytes);
    } catch {
      return 'damaged';
    }
  }
}

/** Multiplies `color` by the texel at `u`, `v`. */
export function applyTexture(texels: Texels, texture: ModelTexture, u: number, v: number, color: Color): void {
  const { width, height, channels, data } = texels;
  let across = u;
  let down = v;
  if (texture.transform) {
    const { offset, rotation, scale } = texture.transform;
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    across = offset[0] + cos * scale[0] * u + sin * scale[1] * v;
    down = offset[1] - sin * scale[0] * u + cos * scale[1] * v;
  }
  const at = (wrap(down, height, texture.wrapT) * width + wrap(across, width, texture.wrapS)) * channels;
  for (let channel = 0; channel < 3; channel++) color[channel] *= LINEAR[data[at + channel]];
  if (channels === 4) color[3] *= data[at + 3] / 255;
}

function wrap(coordinate: number, size: number, mode: number): number {
  const whole = Math.floor(coordinate);
  const isMirrored = mode === MIRRORED_REPEAT && whole % 2 !== 0;
  const share = mode === CLAMP_TO_EDGE ? coordinate : isMirrored ? 1 - (coordinate - whole) : coordinate - whole;
  return Math.min(Math.max(Math.floor(share * size), 0), size - 1);
}
