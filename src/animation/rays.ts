import type { Hit, RaycastOptions } from '../mesh/hit-types.js';
import { readHit, writeRay, writeRaycastOptions } from '../mesh/ray-record.js';
import type { RayLike, Untagged } from '../types/index.js';
import { privateHeap } from '../wasm/heap.js';
import { enterBox } from '../wasm/twins/animation/rays.js';
import { HIT_POINT, RAY_BYTES, RAY_FAR, RAY_ORIGIN } from '../wasm/twins/mesh/ray-layout.js';
import type { Body } from './body.js';
import type { Part } from './pose/rig.js';
import type { PosedMesh } from './posed-mesh.js';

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

/** Checks a ray and makes it the one being cast, with no hit yet. Gives false if it can hit nothing. */
export function beginRay(caller: string, ray: RayLike, options: RaycastOptions | undefined): boolean {
  record ||= privateHeap().allocate(RAY_BYTES);
  writeRaycastOptions(caller, privateHeap().memory, record, options);
  return writeRay(caller, privateHeap().memory, record, ray);
}

/** The distance of the nearest hit so far, or else the ray's `far`. */
export function rayReach(): number {
  return privateHeap().memory.float64[(record + RAY_FAR) >>> 3];
}

/** The distance at which the ray enters a body's hull, or infinity. */
export function enterHull({ hull }: Body): number {
  return enterBox(privateHeap().memory.float64, record, hull, 0, 3);
}

/** Casts the ray at a body's visible triangles, and gives the part that took its hit, if one did. */
export function castAt(body: Body, meshes: readonly PosedMesh[]): Part | null {
  const { stage, shapes, rig } = body.runtime;
  let nearest: Part | null = null;
  stage.enter(body.pose);
  for (const part of rig.parts) {
    if (!meshes[part.index].visible || part.source.indices.length === 0) continue;
    const whole = body.pose.dualQuaternion && part.skin !== null;
    if (whole ? castAtWhole(body, part) : shapes.raycast(part, record)) nearest = part;
  }
  return nearest;
}

/** No box of the joints bounds a blend of dual quaternions, so the whole mesh is skinned and tested. */
function castAtWhole({ runtime: { stage, deformer }, pose, origin }: Body, part: Part): boolean {
  const { scratch } = deformer;
  const indices = stage.pointerTo(part.source.indices);
  deformer.deform(pose, part, 'positions', scratch, origin);
  const { float64 } = stage.memory;
  const at = (record + RAY_ORIGIN) >>> 3;
  const start = [float64[at], float64[at + 1], float64[at + 2]];
  for (let axis = 0; axis < 3; axis++) float64[at + axis] -= origin[axis];
  const mirrors = stage.mirrors(part) ? 1 : 0;
  const hit = stage.kernels.raycastTriangles(scratch, indices, part.source.indices.length / 3, mirrors, record) !== 0;
  float64.set(start, at);
  if (hit) for (let axis = 0; axis < 3; axis++) float64[((record + HIT_POINT) >>> 3) + axis] += origin[axis];
  return hit;
}

/** The ray's hit, which `part` took. */
export function finishRay(body: Body, meshes: readonly PosedMesh[], part: Part): ModelHit {
  const { model, nearestJoints } = body.runtime.rig;
  const hit = readHit(privateHeap().memory, record) as Hit;
  const joint =
    part.skin === null
      ? nearestJoints[part.node]
      : model.skins[part.skin].joints[strongestJoint(part, hit, body.mirrors(part))];
  const { distance, point, normal, triangle, barycentric } = hit;
  const name = joint < 0 ? null : model.nodes[joint].name;
  const node = joint < 0 ? part.node : joint;
  return { distance, point, normal, triangle, barycentric, mesh: meshes[part.index], joint: name, node };
}

function strongestJoint({ source }: Part, { triangle, barycentric }: Hit, mirrors: boolean): number {
  const { positions, joints, weights } = source.attributes as Required<typeof source.attributes>;
  const influences = (joints.length * 3) / positions.length;
  const totals = new Map<number, number>();
  let strongest = 0;
  let most = -1;
  for (let corner = 0; corner < 3; corner++) {
    const first = source.indices[triangle * 3 + (mirrors ? (3 - corner) % 3 : corner)] * influences;
    for (let at = first; at < first + influences; at++) {
      const total = (totals.get(joints[at]) ?? 0) + weights[at] * barycentric[corner];
      totals.set(joints[at], total);
      if (total > most) [strongest, most] = [joints[at], total];
    }
  }
  return strongest;
}
