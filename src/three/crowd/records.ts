// What the shaders are told of each member, as a record of texels: three rows for each matrix of its palette, then the
// three rows of its transform, whose last column gives way to its tint, and then its morph weights.
import { type Box3, type Color, DataTexture, FloatType, RGBAFormat } from 'three';
import { type Model, ModelInstance } from '../../animation/index.js';
import { runtimeOf } from '../../animation/instance/runtime.js';
import type { DrawnMesh } from '../../animation/model/rig.js';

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

export class Records {
  readonly meshes: readonly DrawnMesh[];
  /** The texels of one record, and the first of its transform. */
  readonly size: number;
  readonly transformAt: number;
  /** For each node that has morph targets, the float of a record at which their weights begin. */
  readonly weightsAt = new Map<number, number>();
  readonly #morphed: { readonly mesh: number; readonly at: number }[] = [];
  readonly #leadSlots: Int32Array;

  constructor(model: Model) {
    const { drawnMeshes, slotNodes } = runtimeOf('ThreeCrowd', model).rig;
    this.meshes = drawnMeshes;
    this.#leadSlots = Int32Array.from(drawnMeshes, ({ leadSlot }) => leadSlot);
    this.transformAt = slotNodes.length * 3;
    let end = (this.transformAt + 3) * 4;
    for (const { index, node, source } of drawnMeshes) {
      if (source.targets.length === 0 || this.weightsAt.has(node)) continue;
      this.weightsAt.set(node, end);
      this.#morphed.push({ mesh: index, at: end });
      end += source.targets.length;
    }
    this.size = Math.ceil(end / 4);
  }

  /** Writes a member's record at `index`, and to `box` a box that holds it. */
  write(member: ModelInstance, tint: Color, out: Float32Array, index: number, box: Box3): void {
    const state = ModelInstance.stateOf(member);
    const { pose, runtime } = state;
    const { workspace } = runtime;
    const start = index * this.size * 4;
    const { hull } = state;
    workspace.enter(pose);
    const { float64 } = workspace.memory;
    const end = start + this.transformAt * 4;
    for (let from = workspace.slots >>> 3, to = start; to < end; from += 16) {
      for (let row = from; row < from + 3; row++, to += 4) {
        out[to] = float64[row];
        out[to + 1] = float64[row + 4];
        out[to + 2] = float64[row + 8];
        out[to + 3] = float64[row + 12];
      }
    }
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++)
        out[end + row * 4 + column] = pose.stored[pose.transformAt + column * 4 + row];
    }
    out[end + 3] = tint.r;
    out[end + 7] = tint.g;
    out[end + 11] = tint.b;
    for (const { mesh, at } of this.#morphed) out.set(member.meshes[mesh].morphWeights, start + at);
    box.min.set(hull[0], hull[1], hull[2]);
    box.max.set(hull[3], hull[4], hull[5]);
  }

  /** Whether the record at `index` turns this mesh inside out. */
  mirrors(m: Float32Array, index: number, mesh: number): boolean {
    const at = (index * this.size + this.#leadSlots[mesh] * 3) * 4;
    const x = m[at + 1] * m[at + 6] - m[at + 2] * m[at + 5];
    const y = m[at + 2] * m[at + 4] - m[at] * m[at + 6];
    const z = m[at] * m[at + 5] - m[at + 1] * m[at + 4];
    return x * m[at + 8] + y * m[at + 9] + z * m[at + 10] < 0;
  }
}
