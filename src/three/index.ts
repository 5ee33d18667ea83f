export { type ModelFromThreeOptions, modelFromThree } from './model/from-three.js';
export type { ThreeSource } from './model/nodes.js';
export { clipToThree } from './model/to-three.js';
