export type { BoneOverrides, HumanoidBone, HumanoidBones } from './bones.js';
export { figureOf, findHumanoid, type Humanoid, type HumanoidOptions } from './find.js';
export { rootMotionJoint } from './root-motion.js';
