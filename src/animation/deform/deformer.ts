import { MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import { DUAL_JOINT_BYTES } from '../../wasm/layouts/batch.js';
import { batchKernels } from '../../wasm/modules/batch.js';
import { combine } from '../../wasm/twins/animation/matrices.js';
import type { Workspace } from '../matrices/workspace.js';
import type { MeshAttributes, ModelMesh } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import type { Pose } from '../pose/pose.js';
import { type Attribute, type RestAttribute, restAttribute } from './attributes.js';
import { planSkin } from './skin-plan.js';

export const ORIGIN: readonly number[] = [0, 0, 0];

/** Morphs, skins and places the vertices of a workspace's parts. */
export class Deformer {
  readonly #batch: ReturnType<typeof batchKernels.on>;
  readonly #workspace: Workspace;
  readonly #matrix: number;
  readonly #box: number;
  /** One skin's matrices as floats, and what they were made from. */
  readonly #palette: number;
  #paletteStamp = 0;
  #paletteSlot = 0;
  #paletteOrigin = ORIGIN;
  readonly #mostJoints: number;
  #dualPalette = 0;
  /** The matrix that places what the dual palette skins, then the matrices of the pose without its transform. */
  #unplaced = 0;
  readonly #mostVertices: number;
  readonly #buffers = [0, 0];
  readonly #plans = new Map<ModelMesh, number>();
  readonly #targets: number;
  readonly #targetWeights: number;

  constructor(workspace: Workspace) {
    const { skins, meshes } = workspace.rig.model;
    const mostTargets = meshes.reduce((most, { targets }) => Math.max(most, targets.length), 0);
    this.#workspace = workspace;
    this.#batch = batchKernels.on(workspace.memory);
    this.#mostJoints = skins.reduce((most, { joints }) => Math.max(most, joints.length), 0);
    this.#mostVertices = meshes.reduce((most, { attributes }) => Math.max(most, attributes.positions.length / 3), 0);
    this.#matrix = workspace.allocator.allocate(MATRIX_BYTES);
    this.#box = workspace.allocator.allocate(24);
    this.#palette = workspace.allocator.allocate(this.#mostJoints * 64);
    this.#targets = workspace.allocator.allocate(mostTargets * 4);
    this.#targetWeights = workspace.allocator.allocate(mostTargets * 4);
  }

  /** Room for any attribute of any part, for callers with no destination of their own in the memory. */
  get scratch(): number {
    return this.#buffer(0);
  }

  /**
   * Writes an attribute of a part, one that `restAttribute` gives, in world space to the pointer `out`, and no byte more.
   * Positions are measured from `origin`, which is taken off in doubles, and must not change while the pose does not.
   */
  deform(pose: Pose, part: DrawnMesh, attribute: Attribute, out: number, origin = ORIGIN): void {
    const workspace = this.#workspace;
    const { attributes } = part.source;
    const count = attributes.positions.length / 3;
    workspace.enter(pose);
    const morphed = part.source.targets.length > 0 && this.#morph(pose, part, attribute, out);
    const planned = part.skin !== null && attribute === 'positions' && !morphed && !pose.dualQuaternion;
    const input = morphed ? out : planned ? 0 : this.#rest(part, attribute);
    if (part.skin === null) {
      this.#transform(workspace.slots + part.slot * MATRIX_BYTES, origin, attribute, input, out, count);
      return;
    }

    const palette = this.preparePalette(pose, part.skin, origin);
    if (planned) workspace.kernels.skinPlanned(palette, this.#planOf(part), this.#buffer(1), out, count);
    else this.#skin(pose, part, attribute, palette, input, out);
    if (pose.dualQuaternion) this.#transform(this.#unplaced, origin, attribute, out, out, count);
  }

  /** Writes the two corners of the smallest box round the vertices of some parts, measured from `origin`. */
  measure(
    pose: Pose,
    parts: readonly DrawnMesh[],
    includes: (part: DrawnMesh) => boolean,
    origin: readonly number[],
    out: number[],
  ) {
    const { memory } = this.#workspace;
    const { scratch } = this;
    const box = this.#box >>> 2;
    memory.float32.fill(Infinity, box, box + 3).fill(-Infinity, box + 3, box + 6);
    for (const part of parts) {
      if (!includes(part)) continue;
      this.deform(pose, part, 'positions', scratch, origin);
      this.#batch.bounds(scratch, part.source.attributes.positions.length / 3, this.#box);
    }
    for (let cell = 0; cell < 6; cell++) out[cell] = memory.float32[box + cell];
  }

  #buffer(index: number): number {
    this.#buffers[index] ||= this.#workspace.allocator.allocate(this.#mostVertices * 16);
    return this.#buffers[index];
  }

  #rest({ source }: DrawnMesh, attribute: Attribute): number {
    const { positions } = source.attributes;
    return this.#workspace.pointerTo(attribute === 'positions' ? positions : restAttribute(source, attribute)?.base);
  }

  #planOf({ source }: DrawnMesh): number {
    let plan = this.#plans.get(source);
    if (plan === undefined) {
      plan = this.#workspace.allocator.store(planSkin(source.attributes as Required<MeshAttributes>));
      this.#plans.set(source, plan);
    }
    return plan;
  }

  /** What no plan covers: morphed positions, normals, tangents and dual quaternions. */
  #skin(pose: Pose, part: DrawnMesh, attribute: Attribute, palette: number, input: number, out: number): void {
    const { attributes } = part.source;
    const count = attributes.positions.length / 3;
    const skin = pose.dualQuaternion ? this.#batch.skinDualQuaternion : this.#batch.skinLinear;
    const joints = this.#workspace.pointerTo(attributes.joints);
    const weights = this.#workspace.pointerTo(attributes.weights);
    const size = attributes.joints?.length === count * 4 ? 4 : 8;
    if (attribute === 'positions') {
      skin(palette, joints, weights, size, input, 0, 0, out, 0, 0, count);
      return;
    }
    // The kernels always skin positions, which are not wanted here.
    const [rest, unwanted] = [this.#rest(part, 'positions'), this.#buffer(1)];
    if (attribute === 'normals') skin(palette, joints, weights, size, rest, input, 0, unwanted, out, 0, count);
    else skin(palette, joints, weights, size, rest, 0, input, unwanted, 0, out, count);
  }

  /** Writes the morphed attribute and gives true, if any target moves it. */
  #morph(pose: Pose, { source, weightsAt }: DrawnMesh, attribute: Attribute, out: number): boolean {
    const workspace = this.#workspace;
    const { base, offsets } = restAttribute(source, attribute) as RestAttribute;
    let active = 0;
    for (let target = 0; target < source.targets.length; target++) {
      const weight = pose.values[weightsAt + target];
      if (weight === 0 || !offsets[target]) continue;
      const pointer = workspace.pointerTo(offsets[target]);
      workspace.memory.uint32[(this.#targets >>> 2) + active] = pointer;
      workspace.memory.float32[(this.#targetWeights >>> 2) + active++] = weight;
    }
    if (active > 0)
      this.#batch.morph(workspace.pointerTo(base), this.#targets, this.#targetWeights, active, out, base.length);
    return active > 0;
  }

  #transform(
    matrix: number,
    origin: readonly number[],
    attribute: Attribute,
    input: number,
    out: number,
    count: number,
  ) {
    if (attribute === 'normals') this.#batch.transformNormals(matrix, input, out, count);
    else if (attribute === 'tangents') this.#batch.transformTangents(matrix, input, out, count);
    else this.#batch.transformPoints(origin === ORIGIN ? matrix : this.#shift(matrix, origin), input, out, count);
  }

  #shift(matrix: number, origin: readonly number[]): number {
    const { float64 } = this.#workspace.memory;
    float64.copyWithin(this.#matrix >>> 3, matrix >>> 3, (matrix >>> 3) + 16);
    for (let axis = 0; axis < 3; axis++) float64[(this.#matrix >>> 3) + 12 + axis] -= origin[axis];
    return this.#matrix;
  }

  /** Where a skin's joints lie as the skinning kernels read them. The pose must have entered the workspace. */
  preparePalette(pose: Pose, skin: number, origin: readonly number[]): number {
    const { rig, kernels, slots } = this.#workspace;
    const slot = rig.skinSlots[skin];
    if (pose.stamp !== this.#paletteStamp || slot !== this.#paletteSlot || origin !== this.#paletteOrigin) {
      const count = rig.model.skins[skin].joints.length;
      if (pose.dualQuaternion) this.#prepareDualQuaternions(pose, slot, count, origin !== ORIGIN);
      else kernels.narrowMatrices(slots + slot * MATRIX_BYTES, count, origin[0], origin[1], origin[2], this.#palette);
      this.#paletteStamp = pose.stamp;
      this.#paletteSlot = slot;
      this.#paletteOrigin = origin;
    }
    return pose.dualQuaternion ? this.#dualPalette : this.#palette;
  }

  /** They are blended in the model's space, since their blend does not commute with an uneven scale. */
  #prepareDualQuaternions(pose: Pose, slot: number, count: number, far: boolean): void {
    const workspace = this.#workspace;
    this.#dualPalette ||= workspace.allocator.allocate(this.#mostJoints * DUAL_JOINT_BYTES);
    this.#unplaced ||= workspace.allocator.allocate(MATRIX_BYTES + workspace.matrixBytes);
    for (let cell = 0; cell < 16; cell++)
      workspace.memory.float64[(this.#unplaced >>> 3) + cell] = cell % 5 === 0 ? 1 : 0;
    const worlds = this.#unplaced + MATRIX_BYTES;
    workspace.resolve(pose, worlds);
    const matrices = worlds + (workspace.slots - workspace.worlds) + slot * MATRIX_BYTES;
    // The joints may be what is far away. They are then measured from the first, and its place joins the transform.
    const { float64 } = workspace.memory;
    const [first, placing, transform] = [(matrices >>> 3) + 12, this.#unplaced >>> 3, (workspace.worlds >>> 3) - 16];
    const [x, y, z] = far ? [float64[first], float64[first + 1], float64[first + 2]] : ORIGIN;
    float64.copyWithin(placing, transform, transform + 16);
    if (far) for (let row = 0; row < 3; row++) float64[placing + 12 + row] += combine(float64, placing + row, x, y, z);
    workspace.kernels.narrowMatrices(matrices, count, x, y, z, this.#palette);
    this.#batch.prepareDualQuaternions(this.#palette, count, this.#dualPalette);
  }
}
