import { SIDES } from '../animation/humanoid/bones.js';
import { snapToAxis } from '../animation/humanoid/facing.js';
import type { Figure } from '../animation/humanoid/find.js';
import { readStance } from '../animation/humanoid/skeleton.js';
import { ModelInstance } from '../animation/instance/instance.js';
import type { Model } from '../animation/model/model-types.js';
import { quat, vec3 } from '../math/index.js';
import type { Quat, Vec3 } from '../types/index.js';
import { DOWN, FRONT, frameAlong, LEFT, RIGHT, UP } from './rotations.js';
import { UprightPose } from './upright.js';

const FRAMES = 90;
/** The cosine of 35°. A skeleton that is laid along an axis has its bones' other axes square too. */
const NEAR_AXIS = 0.82;

/** What `v` has across the unit vector `axis`. */
const across = (v: Vec3, axis: Vec3): Vec3 => vec3.addScaled(v, axis, -vec3.dot(v, axis));

/**
 * The common pose's axes in those of each main bone, for a rig whose rest pose is no pose. Its first clip tells: the
 * trunk is upright on the whole, knees bend back and elbows forward, and a foot lies flat when it is lowest.
 */
export function learnAxes(model: Model, { bones, spine, neck }: Figure, toUpright: Quat): Map<number, Quat> {
  const instance = new ModelInstance(model);
  const poses = Array.from({ length: FRAMES }, (_, frame) => {
    instance.pose({ clip: 0, time: (model.clips[0].duration * (frame + 0.5)) / FRAMES });
    return new UprightPose(readStance(instance), toUpright);
  });
  type Measure = (pose: UprightPose) => Vec3;
  const mean = (node: number, measure: Measure, over = poses): Vec3 => {
    return vec3.normalize(over.reduce<Vec3>((sum, pose) => vec3.add(sum, pose.local(node, measure(pose))), [0, 0, 0]));
  };
  const axes = new Map<number, Quat>();
  const learn = (node: number | undefined, axis: Vec3, along: Measure, front: Measure, least = NEAR_AXIS): void => {
    if (node === undefined) return;
    const direction = snapToAxis(mean(node, along), least);
    axes.set(
      node,
      frameAlong(axis, direction, snapToAxis(vec3.normalize(across(mean(node, front), direction)), NEAR_AXIS)),
    );
  };

  const trunk: Measure = (pose) =>
    vec3.normalize(
      vec3.subtract(
        pose.between(bones.leftUpperArm, bones.rightUpperArm),
        pose.between(bones.leftUpperLeg, bones.rightUpperLeg),
      ),
    );
  const hipsFront: Measure = (pose) => vec3.cross(pose.direction(bones.rightUpperLeg, bones.leftUpperLeg), trunk(pose));
  const chestFront: Measure = (pose) =>
    vec3.cross(pose.direction(bones.rightUpperArm, bones.leftUpperArm), trunk(pose));
  learn(bones.hips, UP, trunk, hipsFront);
  for (const node of [...spine, ...neck, bones.head, bones.jaw, bones.leftEye, bones.rightEye])
    learn(node, UP, trunk, chestFront);

  for (const side of SIDES) {
    learn(bones[`${side}Shoulder`], UP, trunk, chestFront);
    const limbs = [
      ['Arm', 'Hand', side === 'left' ? LEFT : RIGHT, 1, chestFront],
      ['Leg', 'Foot', DOWN, -1, hipsFront],
    ] as const;
    for (const [limb, part, axis, sign, bodyFront] of limbs) {
      const [upper, lower, end] = [bones[`${side}Upper${limb}`], bones[`${side}Lower${limb}`], bones[`${side}${part}`]];
      const first: Measure = (pose) => pose.direction(upper, lower);
      const second: Measure = (pose) =>
        end === undefined
          ? quat.rotate(pose.rotation(lower), pose.local(upper, first(pose)))
          : pose.direction(lower, end);
      // The body's front decides only for a limb that never bends.
      const bend = (pose: UprightPose, v: Vec3, along: Vec3, toward: number): Vec3 =>
        vec3.addScaled(vec3.multiplyScalar(bodyFront(pose), 0.02), across(v, along), toward);
      learn(upper, axis, first, (pose) => bend(pose, second(pose), first(pose), sign), 1);
      learn(lower, axis, second, (pose) => bend(pose, first(pose), second(pose), -sign), 1);
    }

    const [shin, foot, toes] = [bones[`${side}LowerLeg`], bones[`${side}Foot`], bones[`${side}Toes`]];
    const lowest = poses.toSorted((a, b) => a.point(foot)[1] - b.point(foot)[1]).slice(0, FRAMES / 4);
    const ahead: Measure = (pose) =>
      toes === undefined
        ? quat.rotate(quat.multiply(pose.rotation(shin), axes.get(shin) as Quat), FRONT)
        : pose.direction(foot, toes);
    for (const node of toes === undefined ? [foot] : [foot, toes])
      axes.set(
        node,
        frameAlong(
          UP,
          mean(node, () => UP, lowest),
          mean(node, ahead, lowest),
        ),
      );
  }
  return axes;
}
