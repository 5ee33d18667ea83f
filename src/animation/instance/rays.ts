import type { Hit, RaycastOptions } from '../../mesh/hit-types.js';
import { readHit, writeRay, writeRaycastOptions } from '../../mesh/ray-record.js';
import type { RayLike, Untagged } from '../../types/index.js';
import { privateHeap } from '../../wasm/heap.js';
import { HIT_POINT, RAY_BYTES, RAY_FAR, RAY_ORIGIN } from '../../wasm/layouts/ray.js';
import type { DrawnMesh } from '../model/rig.js';
import { BoxProbe, type Candidate, nearestFirst } from '../queries/box-probe.js';
import type { PosedMesh } from './posed-mesh.js';
import type { InstanceState } from './state.js';

/** Where a ray met a posed model, in world space. The triangle and its corners are those of `mesh.indices`. */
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

/** The one ray that is being cast. Its record lasts as long as the private memory. */
let record = 0;
const probe = /* @__PURE__ */ new BoxProbe();

/** Checks a ray and makes it the one being cast, with no hit yet. Gives false if it can hit nothing. */
export function beginRay(caller: string, ray: RayLike, options: RaycastOptions | undefined): boolean {
  record ||= privateHeap().allocate(RAY_BYTES);
  writeRaycastOptions(caller, privateHeap().memory, record, options);
  if (!writeRay(caller, privateHeap().memory, record, ray)) return false;
  probe.aim(privateHeap().memory.float64, record);
  return true;
}

/** The distance of the nearest hit so far, or else the ray's `far`. */
export function rayReach(): number {
  return privateHeap().memory.float64[(record + RAY_FAR) >>> 3];
}

/** The distance at which the ray enters an instance's hull, or infinity. */
export function enterHull({ extent }: InstanceState): number {
  return probe.enter(extent.hull, 0);
}

/** Casts the ray at an instance's visible triangles, and gives the mesh that took its hit, if one did. */
export function castAt(state: InstanceState, meshes: readonly PosedMesh[]): DrawnMesh | null {
  const { runtime, extent } = state;
  const { meshHulls } = extent;
  const drawn = runtime.rig.drawnMeshes;
  const candidates: Candidate<DrawnMesh>[] = [];
  const far = rayReach();
  for (let index = 0; index < drawn.length; index++) {
    const distance = probe.enter(meshHulls, index * 6);
    if (distance > far || distance === Infinity || !meshes[index].visible) continue;
    if (drawn[index].source.indices.length > 0) candidates.push({ target: drawn[index], distance });
  }

  let nearest: DrawnMesh | null = null;
  for (const { target: mesh, distance } of nearestFirst(candidates)) {
    if (distance > rayReach()) break;
    extent.enterForQuery();
    const whole = state.dualQuaternion && mesh.skin !== null;
    if (whole ? castAtWhole(state, mesh) : runtime.clusters.raycast(mesh, record)) nearest = mesh;
  }
  return nearest;
}

/** No box of the joints bounds a blend of dual quaternions, so the whole mesh is skinned and tested. */
function castAtWhole(state: InstanceState, mesh: DrawnMesh): boolean {
  const { workspace, deformer } = state.runtime;
  const { origin } = state.extent;
  const { scratch } = deformer;
  const indices = workspace.pointerTo(mesh.source.indices);
  deformer.deform(state, mesh, 'positions', scratch, origin);
  const { float64 } = workspace.memory;
  const at = (record + RAY_ORIGIN) >>> 3;
  const start = [float64[at], float64[at + 1], float64[at + 2]];
  for (let axis = 0; axis < 3; axis++) float64[at + axis] -= origin[axis];
  const mirrors = workspace.mirrors(mesh) ? 1 : 0;
  const hit =
    workspace.kernels.raycastTriangles(scratch, indices, mesh.source.indices.length / 3, mirrors, record) !== 0;
  float64.set(start, at);
  if (hit) for (let axis = 0; axis < 3; axis++) float64[((record + HIT_POINT) >>> 3) + axis] += origin[axis];
  return hit;
}

/** The ray's hit, which `mesh` took. */
export function finishRay(state: InstanceState, meshes: readonly PosedMesh[], mesh: DrawnMesh): ModelHit {
  const { model, nearestJoints } = state.runtime.rig;
  const hit = readHit(privateHeap().memory, record) as Hit;
  const joint =
    mesh.skin === null
      ? nearestJoints[mesh.node]
      : model.skins[mesh.skin].joints[strongestJoint(mesh, hit, state.mirrors(mesh))];
  const { distance, point, normal, triangle, barycentric } = hit;
  const name = joint < 0 ? null : model.nodes[joint].name;
  const node = joint < 0 ? mesh.node : joint;
  return { distance, point, normal, triangle, barycentric, mesh: meshes[mesh.index], joint: name, node };
}

function strongestJoint({ source }: DrawnMesh, { triangle, barycentric }: Hit, mirrors: boolean): number {
  const { positions, joints, weights } = source.attributes as Required<typeof source.attributes>;
  const influences = (joints.length * 3) / positions.length;
  const seen: number[] = [];
  const totals: number[] = [];
  let strongest = 0;
  for (let corner = 0; corner < 3; corner++) {
    const first = source.indices[triangle * 3 + (mirrors ? (3 - corner) % 3 : corner)] * influences;
    for (let at = first; at < first + influences; at++) {
      if (weights[at] === 0) continue;
      let index = seen.indexOf(joints[at]);
      if (index < 0) index = seen.push(joints[at]) - 1;
      totals[index] = (totals[index] ?? 0) + weights[at] * barycentric[corner];
      if (totals[index] > totals[strongest]) strongest = index;
    }
  }
  return seen[strongest];
}
