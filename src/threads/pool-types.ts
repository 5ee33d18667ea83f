import type { Model } from '../animation/index.js';
import type { Arena, SkinnedVertices, SkinVertices, TransformArrays, VertexArray } from '../batch/index.js';
import type { Float32Result, Float64Result } from '../types/buffers.js';
import type { Box, FrustumLike, Mat4Like, SphereLike, Untagged } from '../types/index.js';
import type { Crowd, CrowdOptions } from './crowd/crowd-types.js';

/** What `createPool` takes. */
export interface PoolOptions {
  /** How many workers to start: one for each core unless given. */
  readonly threads?: number;
  /** The size of the arena, which crowds draw on too: 256 MB unless given. Pages cost memory only once written. */
  readonly bytes?: number;
}

/** A pool's `transformPoints`, `transformDirections` or `transformNormals`. */
export interface PoolTransform {
  <Out extends VertexArray<Float32Array | Float64Array>>(
    m: Mat4Like,
    vertices: VertexArray<Float32Array | Float64Array>,
    out: Out,
  ): Promise<Out>;
  (m: Mat4Like, vertices: VertexArray): Promise<Float32Result>;
  (m: Mat4Like, vertices: VertexArray<Float64Array>): Promise<Float64Result>;
}

/**
 * Workers over one shared arena. Each batch function gives, bit for bit, what its namesake in `trihedron/batch` gives,
 * and rejects with what that throws. Calls run in the order in which they were made. Single values are read at once;
 * leave the arrays alone until the promise settles.
 *
 * Workers take a call whose arrays, `out` included, lie in `arena`. Any other runs on the caller's thread, as does one
 * under about 0.2 ms: copying the arrays, or waking the workers, would cost more than it saves.
 */
export interface Pool {
  /** How many workers it has. */
  readonly threads: number;
  /** Hands out arrays that every worker uses in place. They outlast the pool. */
  readonly arena: Arena;
  /** Each point under a matrix, divided by its w. */
  readonly transformPoints: PoolTransform;
  /** Each direction under a matrix: scaled, and not moved. */
  readonly transformDirections: PoolTransform;
  /** Each normal under the inverse transpose of a matrix, at unit length. */
  readonly transformNormals: PoolTransform;
  /** The products `a·b`, pairwise. Either side may be one matrix. */
  multiplyMatrices<Out extends Float32Array | Float64Array>(a: Mat4Like, b: Mat4Like, out: Out): Promise<Out>;
  /** With doubles on the left, the new result holds doubles. */
  multiplyMatrices(a: Float64Array, b: Mat4Like): Promise<Float64Result>;
  /** With doubles on the right, the new result holds doubles. */
  multiplyMatrices(a: Mat4Like, b: Float64Array): Promise<Float64Result>;
  /** Otherwise the new result holds floats. */
  multiplyMatrices(a: Mat4Like, b: Mat4Like): Promise<Float32Result>;
  /** The inverse of each matrix. It rejects with the index of the first that is singular. */
  invertMatrices<Out extends Float32Array = Float32Result>(matrices: Float32Array, out?: Out): Promise<Out>;
  /** As `invertMatrices`, but a singular matrix gives sixteen zeros. */
  tryInvertMatrices<Out extends Float32Array = Float32Result>(matrices: Float32Array, out?: Out): Promise<Out>;
  /** The matrix `T·R·S` of each transform. */
  composeMatrices<Out extends Float32Array = Float32Result>(parts: TransformArrays, out?: Out): Promise<Out>;
  /** The world matrix of each node. Children wait for their parents, so one worker does them all. */
  worldMatrices<Out extends Float32Array = Float32Result>(
    parents: Int32Array,
    locals: Float32Array | TransformArrays,
    out?: Out,
  ): Promise<Out>;
  /** The rotation `t` of the way from each of `a` to its partner in `b`. */
  slerp<Out extends VertexArray = Float32Result>(
    a: VertexArray,
    b: VertexArray,
    t: number | Float32Array,
    out?: Out,
  ): Promise<Out>;
  /** The smallest box that holds the points. */
  bounds<Space = Untagged>(points: VertexArray, out?: Box<Space>): Promise<Box<Space>>;
  /** Writes the index of each sphere that may be seen to `visible`, in order, and gives their count. */
  cullSpheres(frustum: FrustumLike, spheres: VertexArray, visible: Uint32Array): Promise<number>;
  /** As `cullSpheres`, for boxes. */
  cullBoxes(frustum: FrustumLike, boxes: VertexArray, visible: Uint32Array): Promise<number>;
  /** As `cullSpheres`, for copies of a model that `sphere` holds, each placed by a matrix. */
  cullInstances(frustum: FrustumLike, sphere: SphereLike, matrices: VertexArray, visible: Uint32Array): Promise<number>;
  /** Packs together the chosen elements of `array`, `size` numbers each. */
  gather<Numbers extends Float32Array | Float64Array | Uint32Array | Uint16Array | Int32Array>(
    array: Numbers,
    indices: Uint32Array | Uint16Array | Int32Array,
    size: number,
    out?: Numbers,
  ): Promise<Numbers>;
  /** Moves each vertex by the blend of its joints' matrices. Those may lie outside the arena. */
  skin<Out extends SkinnedVertices<VertexArray> = SkinnedVertices>(
    vertices: SkinVertices,
    jointMatrices: Float32Array,
    out?: Out,
  ): Promise<Out>;
  /** `base` plus each target times its weight. */
  morph<Out extends VertexArray = Float32Result>(
    base: VertexArray,
    targets: readonly VertexArray[],
    weights: ArrayLike<number>,
    out?: Out,
  ): Promise<Out>;
  /** Makes room in the arena for `capacity` posed instances of a model. If they do not fit it throws, and takes none. */
  createCrowd(model: Model, capacity: number, options?: CrowdOptions): Crowd;
  /** Ends the workers, once the calls already made are done. Later calls reject. An idle pool lets Node exit without it. */
  close(): Promise<void>;
}
