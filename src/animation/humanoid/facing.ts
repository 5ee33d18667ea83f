import { mat4, vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { UPRIGHT } from './body.js';
import { type HumanoidBones, SIDES, type SomeBones } from './bones.js';
import type { Clues } from './clues.js';
import type { Stance } from './skeleton.js';

/** The cosine of 20°: a rig that is so near an axis was built along it. */
const NEAR_AXIS = 0.94;

/** The coordinate axis that is nearest to a unit vector, if their cosine is above `least`, or else that vector. */
export function snapToAxis(direction: Vec3, least: number): Vec3 {
  const largest = Math.max(...direction.map(Math.abs));
  const axis = direction.findIndex((part) => Math.abs(part) === largest);
  return largest > least ? (direction.map((part, index) => (index === axis ? Math.sign(part) : 0)) as Vec3) : direction;
}

function between(bones: HumanoidBones, part: 'UpperArm' | 'UpperLeg' | 'Foot', { points }: Stance): Vec3 {
  return vec3.lerp(points[bones[`left${part}`]], points[bones[`right${part}`]], 0.5);
}

/** Whether each leg goes on from the trunk, as it does in no quadruped, and in no skeleton that is laid along one axis. */
export function stands(bones: HumanoidBones, stance: Stance): boolean {
  const up = vec3.normalize(vec3.subtract(between(bones, 'UpperArm', stance), between(bones, 'UpperLeg', stance)));
  return SIDES.every((side) => {
    const leg = vec3.subtract(stance.points[bones[`${side}UpperLeg`]], stance.points[bones[`${side}Foot`]]);
    return vec3.dot(up, vec3.normalize(leg)) >= UPRIGHT;
  });
}

/** The body's axes, given its sides. A frame of a clip is only roughly upright, so its axes are always the nearest. */
export function findFacing(bones: HumanoidBones, stance: Stance, isRest: boolean): { front: Vec3; up: Vec3 } {
  const { points } = stance;
  const least = isRest ? NEAR_AXIS : 0;
  const up = snapToAxis(
    vec3.normalize(vec3.subtract(between(bones, 'UpperArm', stance), between(bones, 'Foot', stance))),
    least,
  );
  const left = vec3.add(
    vec3.subtract(points[bones.leftUpperLeg], points[bones.rightUpperLeg]),
    vec3.subtract(points[bones.leftUpperArm], points[bones.rightUpperArm]),
  );
  const front = vec3.normalize(vec3.cross(left, up));
  const snapped = snapToAxis(front, isRest ? 0.985 : 0);
  return { front: vec3.dot(snapped, up) === 0 ? snapped : front, up };
}

/** The same bones, with left and right exchanged if the body faces the other way. Feet are trusted over names. */
export function settleSides(bones: HumanoidBones, clues: Clues, stance: Stance, isRest: boolean): HumanoidBones {
  const { tree, labels, flesh, isProp } = clues;
  const { points, matrices } = stance;
  const { front } = findFacing(bones, stance, isRest);
  // With no other sign, a model faces as glTF's do, or as Blender's do when Z is up.
  let evidence = 0.02 * (front[2] - front[1]) + 0.01 * front[0];
  for (const side of SIDES) {
    const [thigh, knee, foot] = [bones[`${side}UpperLeg`], bones[`${side}LowerLeg`], bones[`${side}Foot`]];
    const leg = vec3.distance(points[thigh], points[knee]) + vec3.distance(points[knee], points[foot]);
    const ahead = (point: Vec3, from: Vec3): number => (10 * vec3.dot(vec3.subtract(point, from), front)) / leg;
    const toes = tree.below(foot).flatMap((node) => (isProp[node] ? [] : ahead(points[node], points[foot])));
    evidence += toes.reduce((a, b) => Math.max(a, b), 0) + toes.reduce((a, b) => Math.min(a, b), 0);
    const middle = flesh[foot];
    if (middle) evidence += ahead(mat4.transformPoint(matrices[foot], middle), points[foot]);
    const straight = vec3.lerp(points[thigh], points[foot], vec3.distance(points[thigh], points[knee]) / leg);
    evidence += Math.max(-0.3, Math.min(0.3, ahead(points[knee], straight)));
    if (labels[thigh].side) evidence += labels[thigh].side === side ? 0.15 : -0.15;
  }
  // The caller's word settles it.
  for (const [bone, node] of Object.entries(bones)) {
    const { side, isGiven } = labels[node];
    if (isGiven && side) evidence += bone.startsWith(side) ? 100 : -100;
  }
  if (evidence >= 0) return bones;
  const exchanged: SomeBones = Object.fromEntries(
    Object.entries(bones).map(([bone, node]) => [
      bone.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left')),
      node,
    ]),
  );
  return exchanged as HumanoidBones;
}
