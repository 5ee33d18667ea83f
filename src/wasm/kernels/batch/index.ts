// Each kernel's arguments are described at its twin, in the file of the same name.
export { bounds } from './bounds';
export { composeMatrices } from './compose';
export { copyRows, gather } from './copy';
export { cullBoxes, cullInstances, cullSpheres } from './cull';
export { prepareDualQuaternions, skinDualQuaternion } from './dual-quaternion';
export { composeWorlds, renumberParents, worldMatrices } from './hierarchy';
export { invertMatrices } from './invert';
export { morph } from './morph';
export { multiplyDoubleMatrices, multiplyMatrices } from './multiply';
export { findJointPast, skinLinear } from './skin';
export { slerp } from './slerp';
export { transformDirections, transformNormals, transformPoints, transformTangents } from './transform';
export { transformDoubles } from './transform-doubles';
