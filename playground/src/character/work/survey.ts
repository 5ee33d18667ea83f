import { type Box, box3, isTrihedronError, type Mat4, mat4, type Vec3, vec3 } from 'trihedron';
import { type Model, ModelInstance } from 'trihedron/animation';
import { type BoneOverrides, findHumanoid, type Humanoid, type HumanoidBone } from 'trihedron/retarget';
import type { Bones } from '../bones.js';

/** What was found in a model, and how to stand it on the stage. */
export interface Survey {
  readonly bones: Bones;
  /** The bones that it lacks to be a humanoid. */
  readonly missing: readonly HumanoidBone[];
  /** Stands it on y = 0, facing +Z, as tall as any other. */
  readonly placement: Mat4;
  /** Whether the model's own +Y is up, as `plantFeet` takes it to be. */
  readonly isUpright: boolean;
}

const height = 1.75;
/** A person's height, over the length from the ankle through the knee and the hip to the head's joint. */
const heightPerSpan = 1.2;
const samples = 24;

export function survey(model: Model, picks: BoneOverrides): Survey {
  const figure = new ModelInstance(model);
  try {
    const humanoid = findHumanoid(model, { bones: picks });
    return {
      bones: humanoid.bones,
      missing: [],
      placement: standUp(figure, humanoid),
      isUpright: humanoid.up[1] > 0.99,
    };
  } catch (error) {
    if (!(isTrihedronError(error) && error.code === 'not-humanoid')) throw error;
    const box = isDrawn(figure) ? figure.bounds() : jointBox(figure);
    const [wide, tall, deep] = box3.size(box);
    // It is seen from any side, and so may be as wide as its footprint's diagonal.
    const placement = toStage(box3.center(box), box.min[1], Math.max(tall, Math.hypot(wide, deep)));
    return { bones: {}, missing: error.details.missing as HumanoidBone[], placement, isUpright: true };
  }
}

const isDrawn = (figure: ModelInstance): boolean => !box3.isEmpty(figure.bounds());
const placeOf = (figure: ModelInstance, node: number): Vec3 => vec3.load(figure.worldMatrix(node), 12);

function jointBox(figure: ModelInstance, nodes = [...figure.model.nodes.keys()]): Box {
  return nodes.reduce((box, node) => box3.addPoint(box, placeOf(figure, node)), box3.empty());
}

function toStage([x, , z]: Vec3, floor: number, size: number): Mat4 {
  const scale = height / size;
  if (!Number.isFinite(scale + floor + x + z)) return mat4.identity();
  return mat4.chain(mat4.translation([-x, -floor, -z]), mat4.scaling([scale, scale, scale]));
}

function standUp(figure: ModelInstance, { bones, front, up }: Humanoid): Mat4 {
  const upright = mat4.fromRows([
    [...vec3.cross(up, front), 0],
    [...up, 0],
    [...front, 0],
    [0, 0, 0, 1],
  ]);
  figure.transform = upright;
  const { clips } = figure.model;
  const clip = clips.findIndex(({ channels }) => channels.length > 0);
  const at = (bone: 'hips' | 'head' | 'leftUpperLeg' | 'leftLowerLeg' | 'leftFoot') => placeOf(figure, bones[bone]);
  const hips = at('hips');
  // A rest pose may lie on its back, or be no pose at all.
  const stands = vec3.normalize(vec3.subtract(at('head'), at('leftFoot')))[1] > 0.9;
  if (isDrawn(figure) && stands) {
    const { min, max } = box3.union(figure.bounds(), jointBox(figure, Object.values(bones)));
    return mat4.chain(upright, toStage(hips, min[1], max[1] - min[1]));
  }

  if (clip >= 0) figure.pose({ clip });
  const line = [at('leftFoot'), at('leftLowerLeg'), at('leftUpperLeg'), at('head')];
  const size = heightPerSpan * line.slice(1).reduce((sum, place, index) => sum + vec3.distance(place, line[index]), 0);
  const feet = [bones.leftFoot, bones.rightFoot, bones.leftToes ?? [], bones.rightToes ?? []].flat();
  const lows = Array.from({ length: samples }, (_, sample) => {
    if (clip >= 0) figure.pose({ clip, time: (clips[clip].duration * sample) / samples });
    return jointBox(figure, feet).min[1];
  }).sort((a, b) => a - b);
  // The lowest frame of all may be a rest pose that was put before the capture.
  return mat4.chain(upright, toStage(hips, lows[samples / 4] - 0.015 * size, size));
}
