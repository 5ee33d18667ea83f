export { isClosed } from './closed.js';
export type { Hit, RaycastOptions } from './hit-types.js';
export { area, centroid, volume } from './measures.js';
export type { Mesh, MeshAttribute } from './mesh-types.js';
