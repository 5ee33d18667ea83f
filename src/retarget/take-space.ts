import type { Figure } from '../animation/humanoid/find.js';
import { readStance } from '../animation/humanoid/skeleton.js';
import { ModelInstance } from '../animation/instance/instance.js';
import type { Model } from '../animation/model/model-types.js';
import { mat4, quat, vec3 } from '../math/index.js';
import { BakedClip } from './baked.js';
import { FRONT, UP } from './rotations.js';

const FRAMES = 15;
/** How near the floor a standing body's ankle is, and all of a lying one, as a share of a leg. */
const NEAR_FLOOR = 0.35;

/** Whether the head, which comes first, is well over a leg's length above the lower of the two ankles. */
const isTall = ([head, left, right]: number[]): boolean => head - Math.min(left, right) > 1.2;

/** Whether a model is a skeleton alone, whose rest pose nobody ever saw. */
export const isBare = ({ meshes, skins, humanoidBones }: Model): boolean =>
  meshes.length === 0 && skins.length === 0 && !humanoidBones;

/** Whether its joints have no axes of their own, as in a BVH file. */
export const isCaptured = ({ nodes }: Model): boolean => nodes.every(({ rotation }) => Math.abs(rotation[3]) === 1);

/**
 * The figure as it would rest in the space of its take. Converters of motion capture often leave the skeleton with Y up
 * and turn only its root's keys to Z up, or the reverse, and the performer then seems to walk along a wall.
 */
export function inTakeSpace(model: Model, figure: Figure): Figure {
  const { bones, up, front } = figure;
  const other = up[1] === 1 ? FRONT : up[2] === 1 ? UP : null;
  if (!other || figure.stance !== figure.rest || model.clips.length !== 1 || !isBare(model) || !isCaptured(model))
    return figure;

  const times = model.clips[0].channels[0]?.times;
  const take = times && BakedClip.of(model, 0, times);
  if (!take) return figure;
  const points = [bones.head, bones.leftFoot, bones.rightFoot, bones.hips].map((node) => take.nodes[node].point);
  const leg = vec3.distance(figure.rest.points[bones.leftUpperLeg], figure.rest.points[bones.leftFoot]);
  let [standing, lying] = [0, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    take.play(Math.floor((times.length * (frame + 0.5)) / FRAMES));
    const [heights, others] = [up, other].map((axis) => points.map((point) => vec3.dot(point, axis) / leg));
    if (isTall(heights)) return figure;
    if (isTall(others) && Math.abs(Math.min(others[1], others[2])) < NEAR_FLOOR) standing++;
    if (heights.every((height) => height > 0 && height < NEAR_FLOOR)) lying++;
  }
  // One who lies on the floor throughout, with the feet at the origin, would seem to stand on that wall too.
  if (standing < FRAMES / 5 || lying === FRAMES) return figure;

  const turn = quat.fromTo(up, other);
  const turned = new ModelInstance(model);
  turned.transform = mat4.fromQuat(turn);
  const rest = readStance(turned);
  return { ...figure, rest, stance: rest, up: vec3.clone(other), front: quat.rotate(turn, front) };
}
