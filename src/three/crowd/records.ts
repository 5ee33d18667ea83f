// What the shaders are told of each member, as a record of texels: the four columns of each matrix of its palette, then
// the first three of its transform, whose last row gives way to its tint, and then its morph weights.
import { Box3, type Color, type DataTexture, type Ray } from 'three';
import { type Model, ModelInstance } from '../../animation/index.js';
import { Workspace } from '../../animation/matrices/workspace.js';
import { type DrawnMesh, rigOf } from '../../animation/model/rig.js';
import { Blocks } from '../../wasm/blocks.js';
import { privateHeap } from '../../wasm/heap.js';
import { SURVEY_MAX, SURVEY_MIN, SURVEY_MIRRORS } from '../../wasm/layouts/crowd.js';
import { crowdKernels } from '../../wasm/modules/crowd.js';
import { DrawnPalette } from './palette.js';
import { createTexture, widthFor } from './textures.js';

/** How a member draws one of its meshes, unless it does not. The first two are the kernel's, and offsets among batches. */
export const AS_GIVEN = 0;
export const MIRRORED = 1;
export const HIDDEN = 2;

/** What a box that was found in floats may be off by, as a share of its distance from the origin. */
const ROUNDING = 1e-5;
const widened = /* @__PURE__ */ new Box3();

/** One node's morph weights. */
interface MorphWeights {
  /** Where they begin in a pose's values, and in a record's floats. */
  readonly from: number;
  readonly to: number;
  /** How far each target moves a vertex along any axis, at most. */
  readonly reaches: readonly number[];
}

export class RecordLayout {
  readonly meshes: readonly DrawnMesh[];
  readonly palette: DrawnPalette;
  /** The texels of one record, and the first of its transform. */
  readonly size: number;
  readonly transformAt: number;
  readonly weightsByNode = new Map<number, MorphWeights>();

  constructor(model: Model) {
    this.meshes = rigOf('ThreeCrowd', model).drawnMeshes;
    this.palette = new DrawnPalette(model);
    this.transformAt = this.palette.count * 4;
    let end = (this.transformAt + 3) * 4;
    for (const { node, source, weightsAt } of this.meshes) {
      if (source.targets.length === 0 || this.weightsByNode.has(node)) continue;
      const reaches = source.targets.map(
        ({ positions }) => positions?.reduce((most, offset) => Math.max(most, Math.abs(offset)), 0) ?? 0,
      );
      this.weightsByNode.set(node, { from: weightsAt, to: end, reaches });
      end += reaches.length;
    }
    this.size = Math.ceil(end / 4);
  }
}

/** The records of as many members as there is room for. */
export class Records {
  readonly texture: DataTexture;
  /** For each member, how it draws each of its meshes. */
  readonly windings: Uint8Array;
  /** For each member, the two corners of a box that holds it. A `Box3` would cost a fifth of the frame. */
  readonly corners: Float32Array;
  readonly #layout: RecordLayout;
  readonly #data: Float32Array;
  /** The palette of each record, as a view of the data. */
  readonly #palettes: Float32Array[];
  /** The version of the pose that each record holds. */
  readonly #versions: Float64Array;
  readonly #weights: readonly MorphWeights[];
  /** For each mesh, the byte that says whether it is mirrored. */
  readonly #leads: Uint32Array;
  readonly #blocks = new Blocks();
  readonly #workspace: Workspace;
  readonly #kernels = crowdKernels.on(privateHeap().memory);
  readonly #boxes: number;
  readonly #survey: number;

  constructor(layout: RecordLayout, room: number, capacity: number) {
    const { size, transformAt, meshes, palette } = layout;
    this.texture = createTexture(room * size, widthFor(capacity * size));
    this.windings = new Uint8Array(room * meshes.length);
    this.#layout = layout;
    this.#data = this.texture.image.data as Float32Array;
    this.#palettes = Array.from({ length: room }, (_, index) =>
      this.#data.subarray(index * size * 4, (index * size + transformAt) * 4),
    );
    this.corners = new Float32Array(room * 6);
    this.#versions = new Float64Array(room);
    this.#weights = [...layout.weightsByNode.values()];
    this.#boxes = this.#blocks.store(palette.boxes);
    this.#survey = this.#blocks.allocate(SURVEY_MIRRORS + palette.count);
    this.#leads = Uint32Array.from(
      meshes,
      ({ leadEntry }) => this.#survey + SURVEY_MIRRORS + palette.places[leadEntry],
    );
    this.#workspace = new Workspace(palette.rig, privateHeap().memory, this.#blocks);
  }

  /** Writes a member's record, its meshes' windings and its corners at `index`. */
  write(member: ModelInstance, tint: Color, index: number): void {
    const { meshes, size, transformAt, palette } = this.#layout;
    const state = ModelInstance.stateOf(member);
    const { transform } = state;
    const workspace = this.#workspace;
    const data = this.#data;
    const matrices = workspace.readSkin(state, 0, this.#palettes[index]);
    for (let column = 0, at = (index * size + transformAt) * 4; column < 3; column++, at += 4) {
      data[at] = transform[column * 4];
      data[at + 1] = transform[column * 4 + 1];
      data[at + 2] = transform[column * 4 + 2];
      data[at + 3] = column === 0 ? tint.r : column === 1 ? tint.g : tint.b;
    }
    const reach = this.#weights.length > 0 ? this.#writeWeights(index * size * 4) : 0;
    this.#kernels.surveyPalette(matrices, this.#boxes, palette.count, reach, this.#survey);

    const { uint8, float32 } = workspace.memory;
    const { windings, corners } = this;
    const { mayHide } = palette.rig;
    const leads = this.#leads;
    for (let mesh = 0, at = index * leads.length; mesh < leads.length; mesh++, at++) {
      const shown =
        (state.hiddenCount === 0 || member.meshes[mesh].visible) && (!mayHide || workspace.shows(meshes[mesh]));
      windings[at] = shown ? uint8[leads[mesh]] : HIDDEN;
    }
    for (let axis = 0; axis < 3; axis++) {
      corners[index * 6 + axis] = float32[((this.#survey + SURVEY_MIN) >>> 2) + axis];
      corners[index * 6 + 3 + axis] = float32[((this.#survey + SURVEY_MAX) >>> 2) + axis];
    }
    this.#versions[index] = state.version;
  }

  /** Writes the box round the first `count` members. */
  enclose(count: number, out: Box3): Box3 {
    const { corners } = this;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      for (let at = axis; at < count * 6; at += 6) {
        if (corners[at] < least) least = corners[at];
        if (corners[at + 3] > greatest) greatest = corners[at + 3];
      }
      out.min.setComponent(axis, least);
      out.max.setComponent(axis, greatest);
    }
    return out;
  }

  /** Whether the record at `index` still holds this member, and its box lies off the ray: that spares posing it again. */
  misses(member: ModelInstance, index: number, ray: Ray): boolean {
    if (this.#versions[index] !== ModelInstance.stateOf(member).version) return false;
    const min = widened.min.fromArray(this.corners, index * 6);
    const max = widened.max.fromArray(this.corners, index * 6 + 3);
    return !ray.intersectsBox(widened.expandByScalar((min.manhattanLength() + max.manhattanLength()) * ROUNDING));
  }

  dispose(): void {
    this.texture.dispose();
    this.#blocks.dispose();
  }

  /** Gives how far they may move a vertex. */
  #writeWeights(start: number): number {
    const { memory, values } = this.#workspace;
    let farthest = 0;
    for (const { from, to, reaches } of this.#weights) {
      let reach = 0;
      for (let target = 0; target < reaches.length; target++) {
        const weight = memory.float64[(values >>> 3) + from + target];
        this.#data[start + to + target] = weight;
        reach += Math.abs(weight) * reaches[target];
      }
      farthest = Math.max(farthest, reach);
    }
    return farthest;
  }
}
