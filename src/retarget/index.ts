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
