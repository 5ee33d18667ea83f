export type { Crowd, CrowdMesh, CrowdOptions, CrowdPose } from './crowd/crowd-types.js';
export { createPool } from './pool.js';
export type { Pool, PoolOptions } from './pool-types.js';
