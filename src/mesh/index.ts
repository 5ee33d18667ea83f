export { Bvh } from './bvh.js';
export { isClosed } from './closed.js';
export type {
  Hit,
  OverlapShape,
  PackedHits,
  PackedRays,
  RaycastOptions,
  ShapeHit,
  ShapeOptions,
  SweepShape,
} from './hit-types.js';
export { area, centroid, volume } from './measures.js';
export type { Mesh, MeshAttribute, TexturedMesh } from './mesh-types.js';
export { type NormalOptions, vertexNormals } from './normals.js';
export { type TangentOptions, vertexTangents } from './tangents.js';
