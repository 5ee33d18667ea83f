export type { CrowdObject, ThreeCrowdOptions } from './crowd/crowd.js';
export type { CrowdIntersection } from './crowd/hits.js';
export type { CrowdLevel } from './crowd/levels.js';
export { ThreeCrowd } from './crowd/webgl.js';
export { type ModelFromThreeOptions, modelFromThree } from './model/from-three.js';
export type { ThreeSource } from './model/nodes.js';
export { clipToThree } from './model/to-three.js';
export { speedUpRaycast } from './raycast/speed-up.js';
