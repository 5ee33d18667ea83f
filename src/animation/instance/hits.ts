// What a query found on a posed model, with the mesh and the joint that it belongs to.
import { meshOf, readFound, readShapeHit } from '../../mesh/found.js';
import type { Hit, PackedHits, PackedRays, ShapeHit } from '../../mesh/hit-types.js';
import { castPackedRays, HIT_FIELDS } from '../../mesh/packed-rays.js';
import { type Query, sharedQuery } from '../../mesh/query.js';
import type { Int32Result } from '../../types/buffers.js';
import type { RayLike, Untagged } from '../../types/index.js';
import type { MeshAttributes } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import type { PosedMesh } from './posed-mesh.js';
import type { InstanceState } from './state.js';

/** Where a query met a posed model, in world space. The triangle and its corners are those of `mesh.indices`. */
export interface ModelHit<World = Untagged> extends Hit<World> {
  mesh: PosedMesh<World>;
  /**
   * The name of the joint with the most weight at that point. For a mesh with no skin, such as a helmet, it is the
   * nearest joint that carries it, or `null` if none does.
   */
  joint: string | null;
  /** The index of that joint's node, or of the mesh's own if there is no joint. */
  node: number;
}

/** Where a shape touches a posed model. */
export interface ModelShapeHit<World = Untagged> extends ShapeHit<World>, ModelHit<World> {}

/** The fields of a `ModelHit`, for each of many rays. A miss has −1 in the two that are added here. */
export interface PackedModelHits extends PackedHits {
  /** Indices into the instance's `meshes`. */
  readonly meshes: Int32Result;
  /** Indices into the model's `nodes`: each hit's `node`. */
  readonly nodes: Int32Result;
}

/** A hit of a ray or a point, on the state that was searched. */
export function readModelHit(
  query: Query,
  found: number,
  state: InstanceState,
  meshes: readonly PosedMesh[],
  out?: ModelHit,
): ModelHit {
  const index = meshOf(query, found);
  return describe(readFound(query, found, out ?? blankModelHit()) as ModelHit, state, meshes, index);
}

/** As `readModelHit`, for a sweep or an overlap. */
export function readModelShapeHit(
  query: Query,
  found: number,
  state: InstanceState,
  meshes: readonly PosedMesh[],
  out?: ModelShapeHit,
): ModelShapeHit {
  const hit = readShapeHit(query, found, out ?? (blankModelHit() as ModelShapeHit)) as ModelShapeHit;
  return describe(hit, state, meshes, meshOf(query, found));
}

/** Casts each ray by `cast`, which searches the shared query, and may write over the hit that it is handed. */
export function castPackedAtModel(
  caller: string,
  rays: PackedRays,
  cast: (ray: RayLike, out: ModelHit) => ModelHit | null,
  out?: PackedModelHits,
): PackedModelHits {
  const query = sharedQuery();
  const spare = blankModelHit();
  const castInto = (ray: RayLike, { meshes, nodes }: PackedModelHits, index: number) => {
    const hit = cast(ray, spare);
    meshes[index] = hit ? meshOf(query, query.best) : -1;
    nodes[index] = hit ? hit.node : -1;
    return hit;
  };
  return castPackedRays(
    caller,
    rays,
    { ...HIT_FIELDS, meshes: [Int32Array, 1], nodes: [Int32Array, 1] },
    castInto,
    out,
  );
}

function blankModelHit(): ModelHit {
  return {
    distance: 0.5,
    point: [0.5, 0.5, 0.5],
    normal: [0.5, 0.5, 0.5],
    triangle: 0,
    barycentric: [0.5, 0.5, 0.5],
    mesh: null as never,
    joint: null,
    node: 0,
  };
}

function describe<Found extends ModelHit>(
  hit: Found,
  state: InstanceState,
  meshes: readonly PosedMesh[],
  index: number,
): Found {
  const { model, nearestJoints, drawnMeshes } = state.runtime.rig;
  const mesh = drawnMeshes[index];
  const joint =
    mesh.skin === null
      ? nearestJoints[mesh.node]
      : model.skins[mesh.skin].joints[strongestJoint(mesh, hit, state.mirrors(mesh))];
  hit.mesh = meshes[index];
  hit.joint = joint < 0 ? null : model.nodes[joint].name;
  hit.node = joint < 0 ? mesh.node : joint;
  return hit;
}

// The joints of a triangle's corners, and the weight of each at a point.
const seen: number[] = [];
const totals: number[] = [0.5];

function strongestJoint({ source }: DrawnMesh, { triangle, barycentric }: Hit, mirrors: boolean): number {
  const { positions, joints, weights } = source.attributes as Required<MeshAttributes>;
  const influences = (joints.length * 3) / positions.length;
  let count = 0;
  let strongest = 0;
  for (let corner = 0; corner < 3; corner++) {
    const first = source.indices[triangle * 3 + (mirrors ? (3 - corner) % 3 : corner)] * influences;
    for (let at = first; at < first + influences; at++) {
      if (weights[at] === 0) continue;
      let index = 0;
      while (index < count && seen[index] !== joints[at]) index++;
      if (index === count) {
        seen[count] = joints[at];
        totals[count++] = 0;
      }
      totals[index] += weights[at] * barycentric[corner];
      if (totals[index] > totals[strongest]) strongest = index;
    }
  }
  return seen[strongest];
}
