/**
 * Any humanoid's clips on any other, and motion capture as a model.
 *
 * @module trihedron/retarget
 */
export {
  type BoneOverrides,
  findHumanoid,
  type Humanoid,
  type HumanoidBone,
  type HumanoidBones,
  type HumanoidOptions,
} from '../animation/humanoid/index.js';
export { type MocapOptions, parseMocap } from './mocap/parse.js';
export { type RetargetMap, type RetargetOptions, type RetargetProgress, retarget } from './retarget.js';
