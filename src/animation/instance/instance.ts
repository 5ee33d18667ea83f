import { mat4 } from '../../math/index.js';
import type { RaycastOptions } from '../../mesh/hit-types.js';
import type { Float32Result } from '../../types/buffers.js';
import type { Box, Mat4, Mat4Like, RayLike, Untagged } from '../../types/index.js';
import type { Model } from '../model/model-types.js';
import { Names, show } from '../model/names.js';
import {
  checkMatrices,
  checkNumbers,
  loadAffine,
  type NodeTransform,
  type SpaceOptions,
} from '../pose/local-transforms.js';
import type { PoseLayer } from '../pose/mixer.js';
import { setJoint, setJointMatrices } from './joints.js';
import { InstanceMesh, type PosedMesh } from './posed-mesh.js';
import { beginRay, castAt, enterHull, finishRay, type ModelHit } from './rays.js';
import { runtimeOf } from './runtime.js';
import { InstanceState } from './state.js';

/** How joints are blended at a vertex. Dual quaternions keep a twisted limb's volume, and cost more. */
export type Skinning = 'linear' | 'dual-quaternion';

/** What `new ModelInstance` takes. */
export interface InstanceOptions {
  /** `'linear'` unless given. */
  readonly skinning?: Skinning;
}

const scratch = /* @__PURE__ */ mat4.identity();

/**
 * One copy of a model, with its own place and pose. It starts at rest. Instances share their model's data, own only
 * plain arrays, and need no disposing. A joint may be any node, by its name or its index in `model.nodes`. A method
 * that throws changes nothing.
 */
export class ModelInstance<World = Untagged> {
  readonly model: Model;
  /** One for each mesh that each node draws, and for each of the node's copies, in the order of the nodes. */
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
    this.meshes = state.runtime.rig.drawnMeshes.map((part) => new InstanceMesh(state, part));
    if (options?.skinning !== undefined) this.skinning = options.skinning;
  }

  /** Places the model in the world: any affine matrix. It is copied both ways, and kept in doubles. */
  get transform(): Readonly<Mat4<Untagged, World>> {
    return this.#state.worldMatrix(-1);
  }

  set transform(matrix: Mat4Like<Untagged, World>) {
    const { pose } = this.#state;
    checkMatrices('ModelInstance', 'transform', matrix, 1);
    mat4.store(loadAffine(matrix, 0, scratch), pose.stored, pose.transformAt);
    pose.touch();
  }

  /** How its skins blend their joints. */
  get skinning(): Skinning {
    return this.#state.pose.dualQuaternion ? 'dual-quaternion' : 'linear';
  }

  set skinning(method: Skinning) {
    if (method !== 'linear' && method !== 'dual-quaternion') {
      throw new RangeError(`ModelInstance: skinning is ${show(method)}, but must be 'linear' or 'dual-quaternion'.`);
    }
    this.#state.pose.dualQuaternion = method === 'dual-quaternion';
    this.#state.pose.touch();
  }

  /**
   * Takes the pose of a clip, or of a blend, or with no argument the rest pose. Nothing of the last pose remains.
   * Each property is the weighted mean of the plain layers that animate it, and the rest pose makes up a total below
   * one. Masked layers are then laid over that in order, and additive ones added in order.
   */
  pose(layers: PoseLayer | readonly PoseLayer[] = []): void {
    const { pose, runtime } = this.#state;
    runtime.mixer.mix(layers, pose);
    pose.pins = null;
    pose.touch();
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
    const caller = 'ModelInstance.setMorphWeights';
    const { pose, runtime } = this.#state;
    const changes: [at: number, weights: ArrayLike<number>][] = [];
    const named = runtime.rig.findParts(caller, mesh);
    const morphed = named.filter(({ source }) => source.targets.length > 0);
    for (const { source, weightsAt } of morphed.length > 0 ? morphed : named) {
      if (Array.isArray(weights) || ArrayBuffer.isView(weights) || typeof weights !== 'object' || weights === null) {
        checkNumbers(caller, 'weights', weights as ArrayLike<number>, source.targets.length);
        changes.push([weightsAt, weights as ArrayLike<number>]);
        continue;
      }
      const targets = new Names('morph target', source.targets);
      for (const [name, weight] of Object.entries(weights)) {
        checkNumbers(caller, `the weight of ${show(name)}`, [weight], 1);
        changes.push([weightsAt + targets.find(caller, name), [weight]]);
      }
    }
    for (const [at, values] of changes) pose.values.set(values, at);
    pose.touch();
  }

  /** The meshes whose node or source has this name. If none has, it throws, and lists the names that there are. */
  meshesNamed(name: string): PosedMesh<World>[] {
    return this.#state.runtime.rig.findParts('ModelInstance.meshesNamed', name).map(({ index }) => this.meshes[index]);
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
    const { pose, runtime } = this.#state;
    const index = runtime.rig.skinNames.find('ModelInstance.jointMatrices', skin);
    const count = this.model.skins[index].joints.length;
    if (out && !(ArrayBuffer.isView(out) && out.length === count * 16)) {
      throw new RangeError(`ModelInstance.jointMatrices: out must be a Float32Array of ${count * 16} numbers.`);
    }
    const matrices = out ?? new Float32Array(count * 16);
    runtime.workspace.readSlots(pose, runtime.rig.skinSlots[index], count, matrices, 0);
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
    const corners = this.#state.measure(
      this.#state.runtime.rig.drawnMeshes,
      ({ index }) => this.meshes[index].visible,
      [],
    );
    for (let axis = 0; axis < 3; axis++) {
      out.min[axis] = corners[axis];
      out.max[axis] = corners[axis + 3];
    }
    return out;
  }

  /**
   * The nearest hit on the posed triangles of the visible meshes, or `null`. With linear skinning, only the triangles
   * that the ray may touch are skinned, and in doubles. No ray passes between two that share an edge.
   */
  raycast(ray: RayLike<World>, options?: RaycastOptions): ModelHit<World> | null {
    const state = this.#state;
    if (!beginRay('ModelInstance.raycast', ray, options) || enterHull(state) === Infinity) return null;
    const part = castAt(state, this.meshes);
    return part && finishRay(state, this.meshes, part);
  }
}
