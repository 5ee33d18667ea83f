// What the shaders are told of each member, as a record of texels: three rows for each matrix of its palette, then the
// three rows of its transform, whose last column gives way to its tint, and then its morph weights.
import { type Box3, type Color, DataTexture, FloatType, RGBAFormat } from 'three';
import { type Model, ModelInstance } from '../../animation/index.js';
import { type DrawnMesh, rigOf } from '../../animation/model/rig.js';

/** The least size of texture that WebGL 2 promises. */
const LEAST_WIDTH = 2048;

/** The width of a texture for this many texels: a power of two, and no less than its height. */
export const widthFor = (texels: number): number => Math.max(LEAST_WIDTH, 2 ** Math.ceil(Math.log2(texels) / 2));

export function createTexture(texels: number, width: number): DataTexture {
  const height = Math.max(1, Math.ceil(texels / width));
  const texture = new DataTexture(new Float32Array(width * height * 4), width, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** How a member draws one of its meshes, unless it does not. The two are also an offset among the batches. */
export const AS_GIVEN = 0;
export const MIRRORED = 1;
export const HIDDEN = 2;

export class Records {
  readonly meshes: readonly DrawnMesh[];
  /** The texels of one record, and the first of its transform. */
  readonly size: number;
  readonly transformAt: number;
  /** For each node that has morph targets, the float of a record at which their weights begin. */
  readonly weightsAt = new Map<number, number>();
  readonly #morphed: { readonly mesh: DrawnMesh; readonly at: number }[] = [];

  constructor(model: Model) {
    const { drawnMeshes, palette } = rigOf('ThreeCrowd', model);
    this.meshes = drawnMeshes;
    this.transformAt = palette.nodes.length * 3;
    let end = (this.transformAt + 3) * 4;
    for (const mesh of drawnMeshes) {
      if (mesh.source.targets.length === 0 || this.weightsAt.has(mesh.node)) continue;
      this.weightsAt.set(mesh.node, end);
      this.#morphed.push({ mesh, at: end });
      end += mesh.source.targets.length;
    }
    this.size = Math.ceil(end / 4);
  }

  /** Writes a member's record and its meshes' windings at `index`, and to `box` a box that holds it. */
  write(member: ModelInstance, tint: Color, index: number, out: Float32Array, windings: Uint8Array, box: Box3): void {
    const state = ModelInstance.stateOf(member);
    const { transform } = state;
    const { workspace } = state.runtime;
    const start = index * this.size * 4;
    workspace.readRows(state, out, start);
    for (let row = 0, at = start + this.transformAt * 4; row < 3; row++, at += 4) {
      out[at] = transform[row];
      out[at + 1] = transform[row + 4];
      out[at + 2] = transform[row + 8];
      out[at + 3] = row === 0 ? tint.r : row === 1 ? tint.g : tint.b;
    }
    for (const { mesh, at } of this.#morphed) state.readMorphWeights(mesh, out, start + at);

    const { meshes } = this;
    for (let drawn = 0, at = index * meshes.length; drawn < meshes.length; drawn++, at++) {
      const shown = member.meshes[drawn].visible && workspace.shows(meshes[drawn]);
      windings[at] = !shown ? HIDDEN : workspace.mirrors(meshes[drawn]) ? MIRRORED : AS_GIVEN;
    }
    const { hull } = state.extent;
    box.min.fromArray(hull, 0);
    box.max.fromArray(hull, 3);
  }
}
