import { mat4 } from '../../math/index.js';
import type { Mat4 } from '../../types/index.js';
import { PlacedPose } from '../matrices/placed-pose.js';
import type { DrawnMesh } from '../model/rig.js';
import { Blend } from '../pose/blend.js';
import { Pose } from '../pose/pose.js';
import { Extent } from './extent.js';
import type { Runtime } from './runtime.js';

/** The inside of a `ModelInstance`: its pose and its place, in its model's share of the private memory. */
export class InstanceState extends PlacedPose {
  readonly runtime: Runtime;
  readonly extent: Extent;
  /** How many of its instance's meshes are not `visible`. With none, a crowd need not fetch each to ask. */
  hiddenCount = 0;
  // One of these is the source. The other is kept to be used again.
  readonly #blend = this.source as Blend;
  #pose: Pose | undefined;

  constructor(runtime: Runtime) {
    super();
    this.runtime = runtime;
    this.extent = new Extent(runtime, this);
  }

  /** Takes the pose of a blend, which its caller may then use again. */
  setBlend(blend: Blend): void {
    this.touch();
    if (blend.poseCount === 0) {
      this.#blend.copy(blend);
      this.source = this.#blend;
      return;
    }
    // The poses that it names are their owner's, and may change.
    this.source = blend;
    this.#settle();
  }

  /** Its pose as a value, to read or to change. After a change, call `touch`, or `touchNode` if just one node changed. */
  get pose(): Pose {
    return this.source instanceof Blend ? this.#settle() : this.source;
  }

  touchNode(node: number): void {
    this.runtime.workspace.touchNode(this, this.pose.values, node);
  }

  /** Writes its pose to another of the model. */
  readPose(out: Pose): Pose {
    if (!(this.source instanceof Blend)) return out.copy(this.source);
    const { workspace } = this.runtime;
    workspace.enter(this);
    out.values.set(workspace.doubles.at(workspace.values, out.values.length));
    return out.copyPins(this.source.pins);
  }

  /** Takes the pose, the place and the skinning of another state of the model. One that plays clips is a few numbers. */
  copy(other: PlacedPose): void {
    mat4.copy(other.transform, this.transform);
    this.dualQuaternion = other.dualQuaternion;
    if (other.source instanceof Blend) {
      this.setBlend(other.source);
      return;
    }
    this.#pose ??= new Pose(this.runtime.rig.model);
    this.source = this.#pose.copy(other.source);
    this.touch();
  }

  /** The world matrix of a node, or the transform for −1. */
  worldMatrix(node: number, out?: Mat4): Mat4 {
    if (node < 0) return mat4.load(this.transform, 0, out);
    const { workspace } = this.runtime;
    const matrix = workspace.resolveNode(this, node);
    return mat4.load(workspace.memory.float64, matrix >>> 3, out);
  }

  mirrors(mesh: DrawnMesh): boolean {
    this.extent.enterPalette();
    return this.runtime.workspace.mirrors(mesh);
  }

  shows(mesh: DrawnMesh): boolean {
    if (mesh.hider < 0) return true;
    this.extent.enterPalette();
    return this.runtime.workspace.shows(mesh);
  }

  /** Writes a mesh's morph weights to `out` at the element `offset`. */
  readMorphWeights({ source, weightsAt }: DrawnMesh, out: Float32Array, offset: number): void {
    if (source.targets.length === 0) return;
    const { workspace } = this.runtime;
    if (!workspace.hasPalette(this)) workspace.enter(this);
    const first = (workspace.values >>> 3) + weightsAt;
    for (let target = 0; target < source.targets.length; target++)
      out[offset + target] = workspace.memory.float64[first + target];
  }

  #settle(): Pose {
    this.#pose ??= new Pose(this.runtime.rig.model);
    this.source = this.readPose(this.#pose);
    return this.#pose;
  }
}
