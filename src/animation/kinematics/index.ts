export { type AimJointOptions, aimJoint } from './aim.js';
export { type Ground, type PlantFeetOptions, plantFeet } from './feet.js';
export { type ReachOptions, reach } from './reach.js';
