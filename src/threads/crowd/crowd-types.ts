import type { ModelMesh, Pose, PoseLayer, Skinning } from '../../animation/index.js';
import type { Float32Result, Uint32Result } from '../../types/buffers.js';
import type { Mat4Like } from '../../types/index.js';

/** What `createCrowd` takes. */
export interface CrowdOptions {
  /** `'linear'` unless given. */
  readonly skinning?: Skinning;
  /** Whether to pose normals too. */
  readonly normals?: boolean;
}

/** One instance's pose: a clip, a blend or a `Pose`, as `ModelInstance.pose` takes it. */
export type CrowdPose = PoseLayer | Pose | readonly (PoseLayer | Pose)[];

/** One of a `ModelInstance`'s `meshes`, for every instance of a crowd. Its arrays lie in the pool's arena. */
export interface CrowdMesh {
  /** The name of the node that draws it, or else its source's. */
  readonly name: string;
  /** The model's mesh, with its indices, UVs and material. */
  readonly source: ModelMesh;
  /** The vertices of one instance. */
  readonly vertexCount: number;
  /** In world space, one instance after another. What lies past the instances of the last pose is left as it was. */
  readonly positions: Float32Result;
  /** As `positions`. It is `null` unless asked for, and for points and lines that have none. */
  readonly normals: Float32Result | null;
  /** For each instance, 1 if its pose mirrors the mesh, so that the source's own indices run clockwise, and else 0. */
  readonly mirrors: Uint8Array;
  /** An instance's triangles, counter-clockwise from the front, under a mirror too. The array is shared: only read it. */
  indicesOf(instance: number): Uint32Result;
  /** A hidden mesh is not posed, and its arrays are left as they were. */
  visible: boolean;
}

/** Many instances of one model, which a pool's workers pose and skin. */
export interface Crowd {
  /** The most instances that one `pose` takes. */
  readonly capacity: number;
  /** In the order of a `ModelInstance`'s. */
  readonly meshes: readonly CrowdMesh[];
  /**
   * Poses and skins one instance for each of `poses`, bit for bit as a `ModelInstance` would. `transforms` places them:
   * a list of affine matrices, or one typed array of sixteen numbers an instance. Both are read before it returns.
   */
  pose(poses: readonly CrowdPose[], transforms?: readonly Mat4Like[] | Float32Array | Float64Array): Promise<void>;
  /**
   * Gives its room back to the arena, once the calls already made are done; nothing else does. Its meshes' arrays become
   * empty, and any that you kept must not be used again. A later `pose` rejects. A second call does nothing.
   */
  dispose(): void;
}
