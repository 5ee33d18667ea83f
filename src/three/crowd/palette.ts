import type { Model } from '../../animation/index.js';
import { recordOf } from '../../animation/model/create.js';
import { Rig, rigOf } from '../../animation/model/rig.js';
import { BOX_BYTES, BOX_HALF, BOX_MIDDLE, BOX_MORPHED } from '../../wasm/layouts/crowd.js';

/**
 * The entries of a model's palette that move a vertex, and the least rig that works them out. Characters often have as
 * many joints again for their animators' controls, which a crowd then neither samples, resolves nor uploads.
 */
export class DrawnPalette {
  /** It takes the model's poses, and its only skin has these entries. */
  readonly rig: Rig;
  /** For each of the model's own entries, its place among these, or −1. */
  readonly places: Int32Array;
  readonly count: number;
  /** For each entry, the box of the vertices that it moves, as the kernel reads it. */
  readonly boxes: Float32Array;

  constructor(model: Model) {
    const { drawnMeshes, palette } = rigOf('ThreeCrowd', model);
    const spans = new Map<number, { readonly corners: number[]; morphed: boolean }>();
    for (const { source, skin, entry } of drawnMeshes) {
      const { positions, joints, weights } = source.attributes;
      const include = (moving: number, vertex: number) => {
        const point = positions.subarray(vertex * 3, vertex * 3 + 3);
        const span = spans.get(moving) ?? { corners: [...point, ...point], morphed: false };
        spans.set(moving, span);
        span.morphed ||= source.targets.length > 0;
        for (let axis = 0; axis < 3; axis++) {
          span.corners[axis] = Math.min(span.corners[axis], point[axis]);
          span.corners[axis + 3] = Math.max(span.corners[axis + 3], point[axis]);
        }
      };
      if (skin === null) for (let vertex = 0; vertex < positions.length / 3; vertex++) include(entry, vertex);
      else if (joints && weights)
        for (const [at, joint] of joints.entries()) if (weights[at] > 0) include(entry + joint, at >> 2);
    }

    const entries = [...spans.keys()];
    this.places = new Int32Array(palette.nodes.length).fill(-1);
    for (const [place, entry] of entries.entries()) this.places[entry] = place;
    this.count = entries.length;
    this.boxes = new Float32Array((entries.length * BOX_BYTES) / 4);
    for (const [place, { corners, morphed }] of [...spans.values()].entries()) {
      const box = this.boxes.subarray((place * BOX_BYTES) / 4);
      box[BOX_MORPHED / 4] = Number(morphed);
      for (let axis = 0; axis < 3; axis++) {
        box[BOX_MIDDLE / 4 + axis] = (corners[axis + 3] + corners[axis]) / 2;
        box[BOX_HALF / 4 + axis] = (corners[axis + 3] - corners[axis]) / 2;
      }
    }

    const offsets = palette.joinOffsets();
    const joints = entries.map((entry) => palette.nodes[entry]);
    const inverseBindMatrices = Float32Array.from(
      entries.flatMap((entry) => [...offsets.subarray(entry * 16, entry * 16 + 16)]),
    );
    const needed = new Set(joints);
    for (const node of needed) if (node >= 0) needed.add(model.nodes[node].parent);
    const pruned: Model = {
      ...model,
      nodes: model.nodes.map((node) => ({ ...node, meshes: [] })),
      skins: [{ name: '', joints, inverseBindMatrices }],
      clips: model.clips.map((clip) => ({
        ...clip,
        channels: clip.channels.filter(({ node, path }) => path === 'weights' || needed.has(node)),
      })),
    };
    this.rig = new Rig(pruned, recordOf('ThreeCrowd', model).order);
  }
}
