import type { Query } from '../../mesh/query.js';
import { MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import * as layout from '../../wasm/layouts/clusters.js';
import { measureMargin } from '../../wasm/probe.js';
import type { Workspace } from '../matrices/workspace.js';
import type { ModelMesh } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import { buildHull, buildTree, type Clusters } from './clusters.js';
import { DualJoints } from './dual-joints.js';

/** The bound on dual quaternions loosens with a cluster's size, so a mesh's hull is made of those this far down. */
const DUAL_HULL_DEPTH = 4;

interface Source {
  readonly record: number;
  /** 0 until a query needs it. */
  tree: number;
}

/** A workspace's drawn meshes as its kernels read them, to bound them and to search them without skinning them whole. */
export class ClusteredMeshes {
  readonly #workspace: Workspace;
  /** One for each drawn mesh, and a last that serves any of them with dual quaternions. */
  readonly #records: number;
  readonly #sources: Source[];
  readonly #scratch: number;
  readonly #boxes: number;
  #duals: DualJoints | undefined;

  constructor(workspace: Workspace) {
    const { drawnMeshes } = workspace.rig;
    this.#workspace = workspace;
    this.#scratch = workspace.allocator.allocate(layout.SCRATCH_BYTES);
    this.#records = workspace.allocator.allocate((drawnMeshes.length + 1) * layout.DRAWN_BYTES);
    this.#boxes = workspace.allocator.allocate((drawnMeshes.length + 1) * 48);
    const rigid = new Map<ModelMesh, Source>();
    const skinned = new Map<ModelMesh, Source>();
    this.#sources = drawnMeshes.map((mesh) => {
      const known = mesh.skin === null ? rigid : skinned;
      const source = known.get(mesh.source) ?? this.#createSource(mesh);
      known.set(mesh.source, source);
      this.#writeRecord(mesh.index, mesh, source, workspace.palette, 0);
      return source;
    });
  }

  /** A pose must enter these too, before its meshes are read with dual quaternions. */
  get duals(): DualJoints {
    this.#duals ??= new DualJoints(this.#workspace);
    return this.#duals;
  }

  /** Writes the two corners of a box that holds each mesh under the palette and linear skinning, and of one round them all. */
  span(boxes: number[], whole: number[]): void {
    const workspace = this.#workspace;
    workspace.kernels.spanMeshes(this.#records, this.#sources.length, this.#scratch, this.#boxes);
    const { float64 } = workspace.memory;
    const length = this.#sources.length * 6;
    const first = this.#boxes >>> 3;
    for (let cell = 0; cell < length; cell++) boxes[cell] = float64[first + cell];
    for (let cell = 0; cell < 6; cell++) whole[cell] = float64[first + length + cell];
  }

  /** Writes at `at` the corners of a box that holds a skinned mesh's triangles under dual quaternions, if it has any. */
  spanDuals(mesh: DrawnMesh, boxes: number[], at: number): void {
    if (mesh.source.indices.length === 0) return;
    const { kernels, memory } = this.#workspace;
    kernels.spanClusters(this.#recordOf(mesh, true), this.#treeOf(mesh), DUAL_HULL_DEPTH, this.#scratch, this.#boxes);
    for (let cell = 0; cell < 6; cell++) boxes[at + cell] = memory.float64[(this.#boxes >>> 3) + cell];
  }

  /** Puts a query to a mesh that has triangles, in the entered pose, whose hull for each mesh is in `hulls`. */
  search(query: Query, mesh: DrawnMesh, dualQuaternion: boolean, hulls: readonly number[]): void {
    const workspace = this.#workspace;
    const tree = this.#treeOf(mesh);
    const record = this.#recordOf(mesh, dualQuaternion && mesh.skin !== null);
    measureMargin(workspace.memory.float64, query.record, hulls, mesh.index * 6);
    workspace.kernels.searchClusters(record, tree, workspace.mirrors(mesh) ? 1 : 0, query.record, this.#scratch);
  }

  #recordOf(mesh: DrawnMesh, isDual: boolean): number {
    if (!isDual) return this.#records + mesh.index * layout.DRAWN_BYTES;
    const { palette, joints, placement } = this.duals;
    const duals = joints + mesh.entry * layout.DUAL_BYTES;
    const record = this.#writeRecord(this.#sources.length, mesh, this.#sources[mesh.index], palette, duals);
    this.#write(record + layout.DRAWN_PLACEMENT, placement);
    return record;
  }

  #writeRecord(index: number, mesh: DrawnMesh, source: Source, palette: number, duals: number): number {
    const record = this.#records + index * layout.DRAWN_BYTES;
    this.#write(record + layout.DRAWN_SOURCE, source.record);
    this.#write(record + layout.DRAWN_MATRICES, palette + mesh.entry * MATRIX_BYTES);
    this.#write(record + layout.DRAWN_MORPH_WEIGHTS, this.#workspace.values + mesh.weightsAt * 8);
    this.#write(record + layout.DRAWN_DUALS, duals);
    return record;
  }

  #createSource({ source, skin }: DrawnMesh): Source {
    const { allocator } = this.#workspace;
    const reaches = new Float32Array((source.targets.length * layout.TARGET_BYTES) / 4);
    source.targets.forEach(({ positions }, target) => {
      positions?.forEach((offset, index) => {
        const at = (target * layout.TARGET_BYTES) / 4 + (index % 3);
        reaches[at] = Math.max(reaches[at], Math.abs(offset));
      });
    });
    const record = allocator.allocate(layout.SOURCE_BYTES);
    this.#write(record + layout.SOURCE_HULL, this.#store(buildHull(source, skin !== null)));
    this.#write(record + layout.SOURCE_TARGETS, allocator.store(reaches));
    this.#write(record + layout.SOURCE_TARGET_COUNT, source.targets.length);
    return { record, tree: 0 };
  }

  #treeOf(mesh: DrawnMesh): number {
    const source = this.#sources[mesh.index];
    source.tree ||= this.#createTree(mesh, source.record);
    return source.tree;
  }

  /** Also completes the source's record, with what only queries read. */
  #createTree({ source, skin }: DrawnMesh, record: number): number {
    const workspace = this.#workspace;
    const { positions, joints, weights } = source.attributes;
    const influences = skin !== null && joints ? (joints.length * 3) / positions.length : 0;
    this.#write(record + layout.SOURCE_INFLUENCES, influences);
    this.#write(record + layout.SOURCE_POSITIONS, workspace.pointerTo(positions));
    this.#write(record + layout.SOURCE_JOINTS, workspace.pointerTo(joints));
    this.#write(record + layout.SOURCE_WEIGHTS, workspace.pointerTo(weights));
    const targets = workspace.memory.uint32[(record + layout.SOURCE_TARGETS) >>> 2];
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
