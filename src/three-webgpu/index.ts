export type { CrowdObject, ThreeCrowdOptions } from '../three/crowd/crowd.js';
export type { CrowdIntersection } from '../three/crowd/hits.js';
export type { CrowdLevel } from '../three/crowd/levels.js';
export { type ModelFromThreeOptions, modelFromThree } from '../three/model/from-three.js';
export type { ThreeSource } from '../three/model/nodes.js';
export { clipToThree } from '../three/model/to-three.js';
export { speedUpRaycast } from '../three/raycast/speed-up.js';
export { ThreeCrowd } from './crowd.js';
