export { bounds } from './bounds.js';
export { composeMatrices } from './compose.js';
export { copyRows, gather } from './copy.js';
export { cullBoxes, cullInstances, cullSpheres } from './cull.js';
export { prepareDualQuaternions } from './dual-quaternion.js';
export { composeWorlds, renumberParents, worldMatrices } from './hierarchy.js';
export { invertMatrices } from './invert.js';
export { morph } from './morph.js';
export { multiplyDoubleMatrices, multiplyMatrices } from './multiply.js';
export { findJointPast, skinDualQuaternion, skinLinear } from './skin.js';
export { slerp } from './slerp.js';
export {
  transformDirections,
  transformDoubles,
  transformNormals,
  transformPoints,
  transformTangents,
} from './transform.js';
