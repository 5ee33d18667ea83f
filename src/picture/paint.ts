import type { ModelMaterial, ModelMesh } from '../animation/index.js';
import type { Texels } from './png.js';
import type { Color } from './shape.js';
import { applyTexture, type Images } from './texture.js';

const WHITE: Color = [1, 1, 1, 1];

/** A place on a mesh: three vertices, and how much each counts. */
export class Spot {
  readonly vertices = new Uint32Array(3);
  readonly weights = Float64Array.of(1, 0, 0);

  /** One part of an attribute of `size` numbers a vertex. */
  read(values: ArrayLike<number>, size: number, part: number): number {
    const { vertices, weights } = this;
    return (
      weights[0] * values[vertices[0] * size + part] +
      weights[1] * values[vertices[1] * size + part] +
      weights[2] * values[vertices[2] * size + part]
    );
  }
}

/** A mesh's base colour: its material's factor, times its texture, times its vertices' colours. */
export class Paint {
  readonly material: ModelMaterial | undefined;
  readonly #colors: Float32Array | undefined;
  readonly #uvs: Float32Array | undefined;
  readonly #texels: Texels | undefined;

  constructor({ attributes, material }: ModelMesh, materials: readonly ModelMaterial[], images: Images) {
    this.material = material === null ? undefined : materials[material];
    const texture = this.material?.baseColorTexture;
    this.#colors = attributes.colors;
    this.#uvs = texture ? attributes.uvs?.[texture.uvSet] : undefined;
    this.#texels = texture && this.#uvs ? images.get(texture.image) : undefined;
  }

  colorAt(spot: Spot, out: Color): void {
    const factor = this.material?.baseColor ?? WHITE;
    for (let channel = 0; channel < 4; channel++) {
      out[channel] = factor[channel] * (this.#colors ? spot.read(this.#colors, 4, channel) : 1);
    }
    const texture = this.material?.baseColorTexture;
    if (texture && this.#texels && this.#uvs) {
      applyTexture(this.#texels, texture, spot.read(this.#uvs, 2, 0), spot.read(this.#uvs, 2, 1), out);
    }
  }
}
