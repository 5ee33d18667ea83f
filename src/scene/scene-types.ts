import type { ModelInstance } from '../animation/instance/instance.js';
import type { PosedMesh } from '../animation/instance/posed-mesh.js';
import type { Bvh } from '../mesh/bvh.js';
import type { Hit, ShapeHit } from '../mesh/hit-types.js';
import type { Mat4, Mat4Like, Untagged } from '../types/index.js';

/** What `new SceneIndex` takes. */
export interface SceneIndexOptions {
  /** How many seconds before the last update a query's `time` may be. 0 unless given. */
  readonly history?: number;
}

/** A character, or one placing of a `Bvh`, in a `SceneIndex`. */
export interface SceneEntry<World = Untagged, Thing = ModelInstance<World> | Bvh, Local = Untagged> {
  readonly object: Thing;
  /** Places the object in the world: any affine matrix, copied both ways. A character's is its own `transform`. */
  get transform(): Readonly<Mat4<Local, World>>;
  set transform(matrix: Mat4Like<Local, World>);
}

/** What every query of a `SceneIndex` takes, beside the options that it has on a `Bvh`. */
export interface SceneQueryOptions<World = Untagged> {
  /** A moment within the history, on the clock that `update` is given. The last update unless given. */
  readonly time?: number;
  /** Whether an entry counts. It is asked at most once about each, and only about those that the query may come near. */
  readonly filter?: (entry: SceneEntry<World>) => boolean;
}

/** Where a ray or a point met a scene, in world space. On a character it has the fields of a `ModelHit` too. */
export interface SceneHit<World = Untagged> extends Hit<World> {
  entry: SceneEntry<World>;
  /** The character's own mesh, whose arrays are those of its present pose, whatever the query's `time`. */
  mesh?: PosedMesh<World>;
  joint?: string | null;
  node?: number;
}

/** Where a shape touches a scene. */
export interface SceneShapeHit<World = Untagged> extends ShapeHit<World>, SceneHit<World> {}
