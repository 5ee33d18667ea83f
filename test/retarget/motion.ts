import { mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';

export const about = (axis, angle) => quat.fromAxisAngle({ x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] }[axis], angle);

/** A rig whose joints have no axes of their own, with a clip: `poseAt` gives local rotations, and the hips' `travel`. */
export function animate(rig, poseAt, { duration = 1, rate = 30, name = 'Move' } = {}) {
  const times = Array.from({ length: Math.round(duration * rate) + 1 }, (_, key) => key / rate);
  const poses = times.map(poseAt);
  const channels = Object.keys(poses[0]).map((bone) => {
    if (bone !== 'travel')
      return {
        node: rig.bones[bone] ?? rig.find(bone),
        path: 'rotation',
        times,
        values: poses.flatMap((pose) => pose[bone]),
      };
    const values = poses.flatMap(({ travel }) => vec3.add(rig.parts.nodes[rig.bones.hips].translation, travel));
    return { node: rig.bones.hips, path: 'translation', times, values };
  });
  return { ...rig, model: createModel({ ...rig.parts, clips: [{ name, channels }] }) };
}

/** When a foot of `walk` is planted, in each stride of one second. The right foot is half a stride later. */
export const STANCE = 0.6;

/** A walk of the usual body, at a metre a second, whose planted foot stays put by the law of cosines. */
export function walk(time) {
  const [thigh, shin] = [0.44, 0.42];
  const wave = Math.sin(2 * Math.PI * time);
  const drop = 0.07 + 0.015 * Math.cos(4 * Math.PI * time);
  const pose = { travel: [0, -drop, time], spine: about('y', 0.2 * wave), head: about('x', 0.1 * wave) };
  for (const [side, sign, delay] of [
    ['left', 1, 0],
    ['right', -1, 0.5],
  ]) {
    const phase = (time + delay) % 1;
    const swing = Math.max(0, (phase - STANCE) / (1 - STANCE));
    const ahead = 0.3 - phase + swing * swing * (3 - 2 * swing);
    const below = thigh + shin - drop - 0.12 * Math.sin(Math.PI * swing) ** 2;
    const length = Math.hypot(ahead, below);
    const hip = -Math.atan2(ahead, below) - Math.acos((thigh ** 2 + length ** 2 - shin ** 2) / (2 * thigh * length));
    const knee = Math.PI - Math.acos((thigh ** 2 + shin ** 2 - length ** 2) / (2 * thigh * shin));
    pose[`${side}UpperLeg`] = about('x', hip);
    pose[`${side}LowerLeg`] = about('x', knee);
    pose[`${side}Foot`] = about('x', -hip - knee);
    pose[`${side}UpperArm`] = quat.multiply(about('x', 0.5 * sign * wave), about('z', -1.3 * sign));
    pose[`${side}LowerArm`] = about('y', -sign * (0.6 + 0.3 * wave));
  }
  return pose;
}

/** A rig posed by its last clip, or at rest, and seen as if it faced +Z with Y up. */
export function look({ model, bones, front, up }, time = undefined) {
  const instance = new ModelInstance(model);
  instance.transform = mat4.fromRows([
    [...vec3.cross(up, front), 0],
    [...up, 0],
    [...front, 0],
    [0, 0, 0, 1],
  ]);
  if (time !== undefined) instance.pose({ clip: model.clips.length - 1, time });
  const matrix = (bone) => instance.worldMatrix(bones[bone] ?? bone);
  const point = (bone) => matrix(bone).slice(12, 15);
  const span = (from, to) => vec3.subtract(point(to), point(from));
  const leg = vec3.length(span('leftUpperLeg', 'leftLowerLeg')) + vec3.length(span('leftLowerLeg', 'leftFoot'));
  return { matrix, point, span, leg, pelvis: vec3.lerp(point('leftUpperLeg'), point('rightUpperLeg'), 0.5) };
}

/** Where a bone now carries what was `direction` at rest. */
export function carried(rig, time, bone, direction) {
  const change = mat4.multiply(look(rig, time).matrix(bone), mat4.invert(look(rig).matrix(bone)));
  return vec3.normalize(mat4.transformDirection(change, direction));
}

export const degrees = (a, b) => (vec3.angleBetween(a, b) * 180) / Math.PI;
