import { MATRIX_BYTES, NORMALS, POSITIONS, TANGENTS } from '../../wasm/layouts/animation.js';
import { batchKernels } from '../../wasm/modules/batch.js';
import type { PlacedPose } from '../matrices/placed-pose.js';
import type { Workspace } from '../matrices/workspace.js';
import type { ModelMesh } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import type { Attribute } from './attributes.js';
import { ORIGIN, SkinPalette } from './skin-palette.js';
import { StoredAttribute } from './stored-attribute.js';

/** Morphs, skins and places the vertices of a workspace's meshes. */
export class Deformer {
  readonly skinPalette: SkinPalette;
  readonly #batch: ReturnType<typeof batchKernels.on>;
  readonly #workspace: Workspace;
  readonly #matrix: number;
  readonly #box: number;
  /** For each mesh: each attribute in the mesh's order, and then in a plan's. */
  readonly #stored = new Map<ModelMesh, (StoredAttribute | null)[]>();
  readonly #mostVertices: number;
  #scratch = 0;
  /** Room for a planned attribute once it is morphed, and then once it is skinned, and the lanes that it holds. */
  #planRoom = 0;
  #mostLanes = 0;
  readonly #targets: number;
  readonly #targetWeights: number;

  constructor(workspace: Workspace) {
    const { meshes } = workspace.rig.model;
    const mostTargets = meshes.reduce((most, { targets }) => Math.max(most, targets.length), 0);
    this.#workspace = workspace;
    this.#batch = batchKernels.on(workspace.memory);
    this.skinPalette = new SkinPalette(workspace);
    this.#mostVertices = meshes.reduce((most, { attributes }) => Math.max(most, attributes.positions.length / 3), 0);
    this.#matrix = workspace.allocator.allocate(MATRIX_BYTES);
    this.#box = workspace.allocator.allocate(24);
    this.#targets = workspace.allocator.allocate(mostTargets * 4);
    this.#targetWeights = workspace.allocator.allocate(mostTargets * 4);
  }

  /** Room for any attribute of any mesh, for callers with no destination of their own in the memory. */
  get scratch(): number {
    this.#scratch ||= this.#workspace.allocator.allocate(this.#mostVertices * 16);
    return this.#scratch;
  }

  /**
   * Writes an attribute of a mesh, one that `restAttribute` gives, in world space to the pointer `out`, and no byte more.
   * Positions are measured from `origin`, which is taken off in doubles, and must not change while the pose does not.
   */
  deform(placed: PlacedPose, mesh: DrawnMesh, attribute: Attribute, out: number, origin = ORIGIN): void {
    const workspace = this.#workspace;
    const kind = attribute === 'positions' ? POSITIONS : attribute === 'normals' ? NORMALS : TANGENTS;
    const count = mesh.source.attributes.positions.length / 3;
    const isPlanned = mesh.skin !== null && !placed.dualQuaternion;
    const stored =
      this.#stored.get(mesh.source)?.[isPlanned ? 3 + kind : kind] ?? this.#store(mesh, attribute, kind, isPlanned);
    workspace.resolvePalette(placed);
    const input =
      mesh.source.targets.length > 0 ? this.#morph(mesh, stored, isPlanned ? this.#planRoom : out) : stored.base;
    if (mesh.skin === null) {
      this.#transform(workspace.palette + mesh.entry * MATRIX_BYTES, origin, kind, input, out, count);
      return;
    }
    const palette = this.skinPalette.prepare(placed, mesh.skin, origin);
    if (isPlanned) {
      const { kernels } = workspace;
      const skin =
        kind === POSITIONS ? kernels.skinPositions : kind === NORMALS ? kernels.skinNormals : kernels.skinTangents;
      skin(palette, stored.plan, input, this.#planRoom + this.#mostLanes * 16, out, count);
      return;
    }
    this.#skinDualQuaternion(mesh.source, kind, palette, input, out);
    this.#transform(this.skinPalette.placement, origin, kind, out, out, count);
  }

  /** Grows the box whose two corners are `box` round a mesh's vertices, which are measured from `origin`. */
  enclose(placed: PlacedPose, mesh: DrawnMesh, origin: readonly number[], box: number[]): void {
    const { scratch } = this;
    this.deform(placed, mesh, 'positions', scratch, origin);
    const { float32 } = this.#workspace.memory;
    for (let cell = 0; cell < 6; cell++) float32[(this.#box >>> 2) + cell] = box[cell];
    this.#batch.bounds(scratch, mesh.source.attributes.positions.length / 3, this.#box);
    for (let cell = 0; cell < 6; cell++) box[cell] = float32[(this.#box >>> 2) + cell];
  }

  #store(mesh: DrawnMesh, attribute: Attribute, kind: number, isPlanned: boolean): StoredAttribute {
    const stored = new StoredAttribute(this.#workspace, mesh, attribute, isPlanned);
    const lanes = stored.length / (kind === TANGENTS ? 4 : 3);
    if (isPlanned && lanes > this.#mostLanes) {
      // The old room is not given back, so it at least doubles.
      const most = Math.max(lanes, 2 * this.#mostLanes, this.#mostVertices);
      this.#planRoom = this.#workspace.allocator.allocate(most * 32);
      this.#mostLanes = most;
    }
    const known = this.#stored.get(mesh.source) ?? [null, null, null, null, null, null];
    known[isPlanned ? 3 + kind : kind] = stored;
    this.#stored.set(mesh.source, known);
    return stored;
  }

  /** Gives where the morphed attribute lies: at `out` if any target moves it. */
  #morph({ source, weightsAt }: DrawnMesh, stored: StoredAttribute, out: number): number {
    const { memory, values } = this.#workspace;
    let active = 0;
    for (let target = 0, weight = (values >>> 3) + weightsAt; target < source.targets.length; target++, weight++) {
      const offsets = memory.float64[weight] === 0 ? 0 : stored.target(target);
      if (offsets === 0) continue;
      memory.uint32[(this.#targets >>> 2) + active] = offsets;
      memory.float32[(this.#targetWeights >>> 2) + active++] = memory.float64[weight];
    }
    if (active === 0) return stored.base;
    this.#batch.morph(stored.base, this.#targets, this.#targetWeights, active, out, stored.length);
    return out;
  }

  #skinDualQuaternion({ attributes }: ModelMesh, kind: number, palette: number, input: number, out: number): void {
    const count = attributes.positions.length / 3;
    const joints = this.#workspace.pointerTo(attributes.joints);
    const weights = this.#workspace.pointerTo(attributes.weights);
    const size = attributes.joints?.length === count * 4 ? 4 : 8;
    const skin = this.#batch.skinDualQuaternion;
    if (kind === POSITIONS) skin(palette, joints, weights, size, input, 0, 0, out, 0, 0, count);
    else if (kind === NORMALS) skin(palette, joints, weights, size, 0, input, 0, 0, out, 0, count);
    else skin(palette, joints, weights, size, 0, 0, input, 0, 0, out, count);
  }

  #transform(matrix: number, origin: readonly number[], kind: number, input: number, out: number, count: number): void {
    if (kind === NORMALS) this.#batch.transformNormals(matrix, input, out, count);
    else if (kind === TANGENTS) this.#batch.transformTangents(matrix, input, out, count);
    else this.#batch.transformPoints(origin === ORIGIN ? matrix : this.#shift(matrix, origin), input, out, count);
  }

  #shift(matrix: number, origin: readonly number[]): number {
    const { float64 } = this.#workspace.memory;
    float64.copyWithin(this.#matrix >>> 3, matrix >>> 3, (matrix >>> 3) + 16);
    for (let axis = 0; axis < 3; axis++) float64[(this.#matrix >>> 3) + 12 + axis] -= origin[axis];
    return this.#matrix;
  }
}
