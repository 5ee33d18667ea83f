import { rangeError } from '../../errors/index.js';
import { listHits } from '../../mesh/found.js';
import type { OverlapShape, PackedRays, RaycastOptions, ShapeOptions, SweepShape } from '../../mesh/hit-types.js';
import { type Query, sharedQuery } from '../../mesh/query.js';
import type { Float32Result } from '../../types/buffers.js';
import type { Box, Mat4, Mat4Like, RayLike, TransformParts, Untagged, Vec3Like } from '../../types/index.js';
import type { Model } from '../model/model-types.js';
import { show } from '../model/names.js';
import { Blend } from '../pose/blend.js';
import { checkPose, type PoseLayer, readLayers } from '../pose/layers.js';
import { checkMatrices, loadAffine, type NodeTransform, type SpaceOptions } from '../pose/local-transforms.js';
import { Pose } from '../pose/pose.js';
import {
  castPackedAtModel,
  type ModelHit,
  type ModelShapeHit,
  type PackedModelHits,
  readModelHit,
  readModelShapeHit,
} from './hits.js';
import { setJoint, setJointMatrices, setMorphWeights } from './joints.js';
import { InstanceMesh, type PosedMesh } from './posed-mesh.js';
import { runtimeOf } from './runtime.js';
import { searchInstance } from './search.js';
import { InstanceState } from './state.js';

/** How joints are blended at a vertex. Dual quaternions keep a twisted limb's volume, and cost more. */
export type Skinning = 'linear' | 'dual-quaternion';

/** What `new ModelInstance` takes. */
export interface InstanceOptions {
  /** `'linear'` unless given. */
  readonly skinning?: Skinning;
}

const NO_LAYERS: readonly PoseLayer[] = [];
/** Layers are read into this first, so that a throw changes nothing. */
const checked = /* @__PURE__ */ new Blend();
const corners = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];

/**
 * One copy of a model, with its own place and pose. It starts at rest. Instances share their model's data, own only
 * plain arrays, and need no disposing. A joint may be any node, by its name or its index in `model.nodes`. A method
 * that throws changes nothing.
 */
export class ModelInstance<World = Untagged> {
  readonly model: Model;
  /**
   * One for each mesh that each node draws, and for each of the node's copies, in the order of the nodes. Those
   * that are hidden at rest come last.
   */
  readonly meshes: readonly PosedMesh<World>[];
  readonly #state: InstanceState;

  /** @internal */
  static stateOf(instance: ModelInstance): InstanceState {
    return instance.#state;
  }

  constructor(model: Model, options?: InstanceOptions) {
    const state = new InstanceState(runtimeOf('ModelInstance', model));
    this.#state = state;
    this.model = model;
    this.meshes = state.runtime.rig.drawnMeshes.map((mesh) => new InstanceMesh(state, mesh));
    if (options?.skinning !== undefined) this.skinning = options.skinning;
  }

  /** Places the model in the world: any affine matrix. It is copied both ways, and kept in doubles. */
  get transform(): Readonly<Mat4<Untagged, World>> {
    return this.#state.worldMatrix(-1);
  }

  set transform(matrix: Mat4Like<Untagged, World>) {
    checkMatrices('ModelInstance', 'transform', matrix, 1);
    loadAffine(matrix, 0, this.#state.transform);
    this.#state.touch();
  }

  /** How its skins blend their joints. */
  get skinning(): Skinning {
    return this.#state.dualQuaternion ? 'dual-quaternion' : 'linear';
  }

  set skinning(method: Skinning) {
    if (method !== 'linear' && method !== 'dual-quaternion') {
      const reason = `skinning is ${show(method)}, but must be 'linear' or 'dual-quaternion'.`;
      throw rangeError('unknown-name', 'ModelInstance', reason, { name: method });
    }
    this.#state.dualQuaternion = method === 'dual-quaternion';
    this.#state.touch();
  }

  /**
   * Takes the pose of a clip, a blend or a `Pose`, or with no argument the rest pose. Nothing of the last pose remains.
   * Each property is the weighted mean of the plain layers that animate it, and the rest pose makes up a total below
   * one. Masked layers are then laid over that in order, and additive ones added in order.
   */
  pose(layers: PoseLayer | Pose | readonly (PoseLayer | Pose)[] = NO_LAYERS): void {
    const state = this.#state;
    state.setBlend(readLayers('ModelInstance.pose', state.runtime.rig, layers, checked));
    checked.clear();
  }

  /** A copy of its pose, with what `setJoint`, `setMorphWeights` and `setJointMatrices` did. `pose` restores it exactly. */
  savePose(out?: Pose): Pose {
    const state = this.#state;
    return state.readPose(
      out === undefined ? new Pose(this.model) : checkPose('ModelInstance.savePose', 'out', state.runtime.rig, out),
    );
  }

  /** A copy of the parts of a joint's or node's transform, as seen from its parent. */
  localTransform(joint: string | number, out?: TransformParts): TransformParts {
    return this.#state.pose.readLocal('ModelInstance.localTransform', joint, out);
  }

  /**
   * Sets parts of a joint's transform until the next `pose`; what hangs from it follows. In world space they become
   * those of `mat4.decompose(worldMatrix(joint))`, and a parent that is flat throws.
   */
  setJoint(joint: string | number, parts: NodeTransform, options?: SpaceOptions): void {
    setJoint(this.#state, joint, parts, options);
  }

  /**
   * Sets the morph weights of the meshes with this name, or of `meshes[mesh]`, until the next `pose`: all of them by a
   * list, or some by their targets' names. The meshes of one node share their weights.
   */
  setMorphWeights(mesh: string | number, weights: ArrayLike<number> | Readonly<Record<string, number>>): void {
    setMorphWeights(this.#state, mesh, weights);
  }

  /** The meshes whose node or source has this name. If none has, it throws, and lists the names that there are. */
  meshesNamed(name: string): PosedMesh<World>[] {
    return this.#state.runtime.rig.findMeshes('ModelInstance.meshesNamed', name).map(({ index }) => this.meshes[index]);
  }

  /** From a joint's or node's own space to the world, in doubles. Of two with one name, a joint has it. */
  worldMatrix(joint: string | number, out?: Mat4<Untagged, World>): Mat4<Untagged, World> {
    return this.#state.worldMatrix(this.#state.runtime.rig.nodeNames.find('ModelInstance.worldMatrix', joint), out);
  }

  /**
   * What a shader skins with: for each joint of a skin, its world matrix times its inverse bind matrix. They hold
   * `transform`, and so take the source's vertices to the world. `out` must have sixteen numbers a joint.
   */
  jointMatrices(skin?: number): Float32Result;
  jointMatrices<Out extends Float32Array>(skin: number, out: Out): Out;
  jointMatrices(skin = 0, out?: Float32Array): Float32Array {
    const { runtime } = this.#state;
    const index = runtime.rig.skinNames.find('ModelInstance.jointMatrices', skin);
    const count = this.model.skins[index].joints.length;
    if (out && !(ArrayBuffer.isView(out) && out.length === count * 16)) {
      const reason = `out must be a Float32Array of ${count * 16} numbers.`;
      throw rangeError('wrong-length', 'ModelInstance.jointMatrices', reason, {
        argument: 'out',
        expected: count * 16,
      });
    }
    const matrices = out ?? new Float32Array(count * 16);
    runtime.workspace.readSkin(this.#state, index, matrices);
    return matrices;
  }

  /**
   * Takes a skin's pose from an engine that animates by itself, until the next `pose`: the reverse of `jointMatrices`,
   * in world space too. What hangs from the joints follows, and a later `transform` carries the whole along.
   */
  setJointMatrices(skin: number, matrices: ArrayLike<number>): void {
    setJointMatrices(this.#state, skin, matrices);
  }

  /**
   * The smallest box round the posed vertices of the visible meshes, or an empty box. It is that of their `positions`
   * to the bit, unless the instance is so far from the origin that those have lost digits, which the box keeps.
   */
  bounds(out: Box<World> = { min: [0, 0, 0], max: [0, 0, 0] }): Box<World> {
    this.#state.extent.measure(this.meshes, corners);
    for (let axis = 0; axis < 3; axis++) {
      out.min[axis] = corners[axis];
      out.max[axis] = corners[axis + 3];
    }
    return out;
  }

  /**
   * The nearest hit on the posed triangles of the visible meshes, or `null`, which leaves `out` as it was. Like every
   * query, it skins only the triangles that it may touch, and in doubles. No ray passes between two that share an edge.
   */
  raycast(ray: RayLike<World>, options?: RaycastOptions, out?: ModelHit<World>): ModelHit<World> | null {
    return this.#cast('ModelInstance.raycast', ray, options, out);
  }

  /** Every hit, nearest first. A ray through an edge or a vertex may hit each of the triangles that share it. */
  raycastAll(ray: RayLike<World>, options?: RaycastOptions): ModelHit<World>[] {
    const query = sharedQuery();
    if (!query.beginRay('ModelInstance.raycastAll', ray, options, true)) return [];
    return listHits(this.#run(query), (_, found) => readModelHit(query, found, this.#state, this.meshes));
  }

  /** `raycast` for each of a list of rays. */
  raycastMany(rays: readonly RayLike<World>[], options?: RaycastOptions): (ModelHit<World> | null)[];
  /** `raycast` for rays in flat arrays, into flat arrays. With `out`, which may be longer, it makes no new ones. */
  raycastMany(rays: PackedRays, options?: RaycastOptions, out?: PackedModelHits): PackedModelHits;
  raycastMany(rays: readonly RayLike[] | PackedRays, options?: RaycastOptions, out?: PackedModelHits) {
    const caller = 'ModelInstance.raycastMany';
    if (Array.isArray(rays)) return rays.map((ray) => this.#cast(caller, ray, options));
    return castPackedAtModel(caller, rays as PackedRays, (ray, hit) => this.#cast(caller, ray, options, hit), out);
  }

  /** The point of the visible meshes that is nearest `point`, from inside or outside, or `null` if none is within `far`. */
  closestPoint(
    point: Vec3Like<World, 'point'>,
    options?: Pick<RaycastOptions, 'far'>,
    out?: ModelHit<World>,
  ): ModelHit<World> | null {
    const query = sharedQuery();
    query.beginClosestPoint('ModelInstance.closestPoint', point, options);
    const { best } = this.#run(query);
    return best ? readModelHit(query, best, this.#state, this.meshes, out) : null;
  }

  /** The first touch of a sphere or a capsule that moves by `displacement`, or `null`, as `Bvh.sweep` gives it. */
  sweep(
    shape: SweepShape<World>,
    displacement: Vec3Like<World, 'direction'>,
    options?: ShapeOptions,
    out?: ModelShapeHit<World>,
  ): ModelShapeHit<World> | null {
    const query = sharedQuery();
    if (!query.beginSweep('ModelInstance.sweep', shape, displacement, options)) return null;
    const { best } = this.#run(query);
    return best ? readModelShapeHit(query, best, this.#state, this.meshes, out) : null;
  }

  /** A hit for each visible triangle that a sphere, a capsule or a box touches, deepest first, as `Bvh.overlap` gives. */
  overlap(shape: OverlapShape<World>, options?: ShapeOptions): ModelShapeHit<World>[] {
    const query = sharedQuery();
    if (!query.beginOverlap('ModelInstance.overlap', shape, options)) return [];
    return listHits(this.#run(query), (_, found) => readModelShapeHit(query, found, this.#state, this.meshes));
  }

  #cast(caller: string, ray: RayLike, options: RaycastOptions | undefined, out?: ModelHit): ModelHit<World> | null {
    const query = sharedQuery();
    if (!query.beginRay(caller, ray, options)) return null;
    const { best } = this.#run(query);
    return best ? readModelHit(query, best, this.#state, this.meshes, out) : null;
  }

  #run(query: Query): Query {
    if (!query.meets(this.#state.extent.hull, 0)) return query;
    do searchInstance(query, this.#state, this.meshes);
    while (query.again());
    return query;
  }
}
