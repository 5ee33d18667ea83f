import * as layout from '../../wasm/layouts/animation.js';
import type { Workspace } from '../matrices/workspace.js';
import type { ModelMesh } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import { buildHull, buildTree, type Clusters } from './clusters.js';

interface Shape {
  readonly record: number;
  /** 0 until a ray needs it. */
  tree: number;
}

/** A workspace's parts as its kernels read them, to bound them and to cast rays at them without skinning them whole. */
export class ClusteredMeshes {
  readonly #workspace: Workspace;
  readonly #parts: number;
  readonly #shapes: Shape[];
  readonly #scratch: number;
  readonly #boxes: number;

  constructor(workspace: Workspace) {
    const parts = workspace.rig.drawnMeshes;
    this.#workspace = workspace;
    this.#scratch = workspace.allocator.allocate(layout.SCRATCH_BYTES);
    this.#parts = workspace.allocator.allocate(parts.length * layout.PART_BYTES);
    this.#boxes = workspace.allocator.allocate((parts.length + 1) * 48);
    const rigid = new Map<ModelMesh, Shape>();
    const skinned = new Map<ModelMesh, Shape>();
    this.#shapes = parts.map((part) => {
      const known = part.skin === null ? rigid : skinned;
      const shape = known.get(part.source) ?? this.#createShape(part);
      known.set(part.source, shape);
      const record = this.#parts + part.index * layout.PART_BYTES;
      this.#write(record + layout.PART_SHAPE, shape.record);
      this.#write(record + layout.PART_MATRICES, workspace.palette + part.entry * layout.MATRIX_BYTES);
      this.#write(record + layout.PART_MORPH_WEIGHTS, workspace.values + part.weightsAt * 8);
      return shape;
    });
  }

  /** Writes the two corners of a box that holds each mesh under the palette and linear skinning, and of one round them all. */
  span(boxes: number[], whole: number[]): void {
    const workspace = this.#workspace;
    workspace.kernels.spanParts(this.#parts, this.#shapes.length, this.#scratch, this.#boxes);
    const { float64 } = workspace.memory;
    const length = this.#shapes.length * 6;
    const first = this.#boxes >>> 3;
    for (let cell = 0; cell < length; cell++) boxes[cell] = float64[first + cell];
    for (let cell = 0; cell < 6; cell++) whole[cell] = float64[first + length + cell];
  }

  /** Casts the ray of a record at a part that has triangles, in the entered pose. Gives whether it took the hit. */
  raycast(part: DrawnMesh, ray: number): boolean {
    const workspace = this.#workspace;
    const shape = this.#shapes[part.index];
    shape.tree ||= this.#createTree(part, shape.record);
    const record = this.#parts + part.index * layout.PART_BYTES;
    return (
      workspace.kernels.raycastClusters(record, shape.tree, workspace.mirrors(part) ? 1 : 0, ray, this.#scratch) !== 0
    );
  }

  #createShape({ source, skin }: DrawnMesh): Shape {
    const { allocator } = this.#workspace;
    const reaches = new Float32Array((source.targets.length * layout.TARGET_BYTES) / 4);
    source.targets.forEach(({ positions }, target) => {
      positions?.forEach((offset, index) => {
        const at = (target * layout.TARGET_BYTES) / 4 + (index % 3);
        reaches[at] = Math.max(reaches[at], Math.abs(offset));
      });
    });
    const record = allocator.allocate(layout.SHAPE_BYTES);
    this.#write(record + layout.SHAPE_HULL, this.#store(buildHull(source, skin !== null)));
    this.#write(record + layout.SHAPE_TARGETS, allocator.store(reaches));
    this.#write(record + layout.SHAPE_TARGET_COUNT, source.targets.length);
    return { record, tree: 0 };
  }

  /** Also completes the shape's record, with what only rays read. */
  #createTree({ source, skin }: DrawnMesh, record: number): number {
    const workspace = this.#workspace;
    const { positions, joints, weights } = source.attributes;
    const influences = skin !== null && joints ? (joints.length * 3) / positions.length : 0;
    this.#write(record + layout.SHAPE_INFLUENCES, influences);
    this.#write(record + layout.SHAPE_POSITIONS, workspace.pointerTo(positions));
    this.#write(record + layout.SHAPE_JOINTS, workspace.pointerTo(joints));
    this.#write(record + layout.SHAPE_WEIGHTS, workspace.pointerTo(weights));
    this.#write(record + layout.SHAPE_INDICES, workspace.pointerTo(source.indices));
    const targets = workspace.memory.uint32[(record + layout.SHAPE_TARGETS) >>> 2];
    source.targets.forEach((target, index) => {
      this.#write(targets + index * layout.TARGET_BYTES + layout.TARGET_OFFSETS, workspace.pointerTo(target.positions));
    });
    return this.#store(buildTree(source, skin !== null));
  }

  #store({ words, root }: Clusters): number {
    return this.#workspace.allocator.store(words) + root;
  }

  /** Working out `value` may have grown the memory, so the view is read only now. */
  #write(pointer: number, value: number): void {
    this.#workspace.memory.uint32[pointer >>> 2] = value;
  }
}
