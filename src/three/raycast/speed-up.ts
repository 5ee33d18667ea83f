import {
  DoubleSide,
  FrontSide,
  type Intersection,
  Matrix4,
  Ray,
  type Raycaster,
  SkinnedMesh,
  Sphere,
  Triangle,
  Vector3,
} from 'three';
import type { ModelInstance } from '../../animation/index.js';
import type { RaycastOptions } from '../../mesh/hit-types.js';
import { rootOf, type ThreeSource } from '../model/nodes.js';
import { StandIn } from './stand-in.js';

/** This near an edge, as a share of the triangle, three.js's rounding decides which triangles are hit. */
const EDGE = 1e-6;
/** Further in than this, even the rounding of a small triangle far from the origin cannot bring a hit to an edge. */
const MIDDLE = 0.05;

/** A mesh that is sped up, and by how many calls. */
const patches = /* @__PURE__ */ new WeakMap<SkinnedMesh, { readonly standIn: StandIn; users: number }>();
const everywhere = /* @__PURE__ */ new Sphere(undefined, Infinity);
const worldRay = { origin: [0.5, 0.5, 0.5], direction: [0.5, 0.5, 0.5] };
const toLocal = /* @__PURE__ */ new Matrix4();
const localRay = /* @__PURE__ */ new Ray();
const corners = /* @__PURE__ */ new Triangle();
const point = /* @__PURE__ */ new Vector3();

/**
 * Makes each `SkinnedMesh` now under `object` answer a `Raycaster` without skinning all its vertices, and gives a
 * function that undoes that. The hits are three.js's own, on the mesh as its bones' world matrices stand at that
 * moment: there is nothing to refit, and no bounding sphere to go stale. A mesh with a `raycast` of its own is left.
 */
export function speedUpRaycast(object: ThreeSource): () => void {
  const meshes: SkinnedMesh[] = [];
  rootOf('speedUpRaycast', object).traverse((each) => {
    const mesh = each as SkinnedMesh;
    if (!mesh.isSkinnedMesh || (mesh.raycast !== raycast && mesh.raycast !== SkinnedMesh.prototype.raycast)) return;
    const patch = patches.get(mesh) ?? { standIn: new StandIn(mesh), users: 0 };
    patch.users++;
    patches.set(mesh, patch);
    mesh.raycast = raycast;
    meshes.push(mesh);
  });

  return () => {
    for (const mesh of meshes.splice(0)) {
      const patch = patches.get(mesh);
      if (!patch || --patch.users > 0) continue;
      patch.standIn.dispose();
      patches.delete(mesh);
      if (mesh.raycast === raycast) Reflect.deleteProperty(mesh, 'raycast');
    }
  };
}

/** Trihedron finds the triangles on the ray, and three.js is asked about those alone, so each field of a hit is its own. */
function raycast(this: SkinnedMesh, raycaster: Raycaster, intersects: Intersection[]): void {
  const triangles = findTriangles(this, raycaster.ray);
  if (triangles?.length === 0) return;
  const { geometry, boundingBox, boundingSphere } = this;
  const { start, count } = geometry.drawRange;
  // three.js's types forget that both begin as null.
  this.boundingBox = null as never;
  this.boundingSphere = everywhere;
  try {
    if (!triangles) SkinnedMesh.prototype.raycast.call(this, raycaster, intersects);
    for (const triangle of triangles ?? []) {
      if (triangle * 3 < start || triangle * 3 >= start + count) continue;
      geometry.setDrawRange(triangle * 3, 3);
      SkinnedMesh.prototype.raycast.call(this, raycaster, intersects);
    }
  } finally {
    geometry.setDrawRange(start, count);
    this.boundingBox = boundingBox;
    this.boundingSphere = boundingSphere;
  }
}

/** In the geometry's order, or `null` if three.js must look at them all. */
function findTriangles(mesh: SkinnedMesh, ray: Ray): number[] | null {
  const instance = patches.get(mesh)?.standIn.follow();
  const { origin, direction } = ray;
  const aimed = direction.lengthSq() > 0 && Number.isFinite(origin.lengthSq() + direction.lengthSq());
  if (!instance || !aimed) return null;
  origin.toArray(worldRay.origin);
  direction.toArray(worldRay.direction);
  const hits = instance.raycastAll(worldRay, { faces: facesOf(mesh, instance) });
  for (const { triangle, barycentric } of hits) {
    if (Math.min(...barycentric) < MIDDLE && !crossesSquarely(mesh, triangle, ray)) return null;
  }
  return hits.map(({ triangle }) => triangle).sort((a, b) => a - b);
}

/** three.js turns the faces round for a mirror in the mesh's matrix, and a model for one in its joints'. */
function facesOf({ material, matrixWorld }: SkinnedMesh, instance: ModelInstance): RaycastOptions['faces'] {
  if (Array.isArray(material) || material?.side === DoubleSide) return 'both';
  const agree = instance.meshes[0].mirrors === matrixWorld.determinant() < 0;
  return agree === (material?.side === FrontSide) ? 'front' : 'back';
}

/** Whether, by three.js's arithmetic too, the ray passes through this triangle and clear of its edges. */
function crossesSquarely(mesh: SkinnedMesh, triangle: number, ray: Ray): boolean {
  localRay.copy(ray).applyMatrix4(toLocal.copy(mesh.matrixWorld).invert());
  const { index } = mesh.geometry;
  const { a, b, c } = corners;
  for (const [corner, position] of [a, b, c].entries()) {
    mesh.getVertexPosition(index ? index.getX(triangle * 3 + corner) : triangle * 3 + corner, position);
  }
  const weights = localRay.intersectTriangle(a, b, c, false, point) && corners.getBarycoord(point, point);
  return weights !== null && Math.min(weights.x, weights.y, weights.z) > EDGE;
}
