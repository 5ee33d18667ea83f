// A frame's pose: the clips, then the ground, then the hands and feet that the user holds.
import { mat4, type Plane, type Quat, quat, radians, ray3, type Vec3, vec3 } from 'trihedron';
import { type Model, ModelInstance, type PoseLayer, plantFeet, reach } from 'trihedron/animation';
import type { HumanoidBone } from 'trihedron/retarget';
import type { Asset } from './asset.js';
import { ancestorsOf } from './bones.js';
import type { Show } from './studio.js';

/** The end of each limb, and the bone at which it begins. */
export const limbs = {
  leftHand: 'leftUpperArm',
  rightHand: 'rightUpperArm',
  leftFoot: 'leftUpperLeg',
  rightFoot: 'rightUpperLeg',
} as const;
export type Limb = keyof typeof limbs;

/** What the user has set that needs no work of the worker's. */
export class Settings {
  /** Seconds into the first clip. */
  time = 0;
  isPlaying = false;
  speed = 1;
  /** The second clip's share. */
  blend = 0.5;
  /** Degrees by which the ground rises to the character's left, and ahead of it. */
  readonly slope = { across: 0, ahead: 0 };
  plantsFeet = true;
  readonly pins = new Map<Limb, Vec3>();
  showsSkeleton = true;
  /** The bone that the table points at. */
  marked: HumanoidBone | null = null;

  get groundNormal(): Vec3 {
    return vec3.normalize([-Math.tan(radians(this.slope.across)), 1, -Math.tan(radians(this.slope.ahead))]);
  }

  get groundTilt(): Quat {
    return quat.fromTo([0, 1, 0], this.groundNormal);
  }
}

/** How far the hips may stray from the middle of their platform. */
const leash = 0.3;

/** A model that stands at the origin. If it walks off, the ground is moved back under it. */
export class Performer {
  readonly asset: Asset;
  readonly figure: ModelInstance;
  /** How far the ground has been moved. */
  travel: Vec3 = [0, 0, 0];

  constructor(asset: Asset, model: Model) {
    this.asset = asset;
    this.figure = new ModelInstance(model);
  }

  placeOf(node: number): Vec3 {
    return vec3.load(this.figure.worldMatrix(node), 12);
  }

  pose(layers: readonly PoseLayer[]): void {
    const { placement, bones } = this.asset.survey;
    this.figure.transform = placement;
    this.figure.pose(layers);
    const [x, , z] = bones.hips === undefined ? [0, 0, 0] : this.placeOf(bones.hips);
    const strayed = Math.hypot(x, z) / leash;
    this.travel = vec3.multiplyScalar([x, 0, z], strayed > 0 ? 1 - Math.tanh(strayed) / strayed : 0);
    this.figure.transform = mat4.chain(placement, mat4.translation(vec3.negate(this.travel)));
  }

  /** The two ends of a limb that can bend, or `null`. */
  limb(limb: Limb): { end: number; from: number } | null {
    const { [limb]: end, [limbs[limb]]: from } = this.asset.survey.bones;
    if (end === undefined || from === undefined) return null;
    return ancestorsOf(this.figure.model, end).indexOf(from) > 0 ? { end, from } : null;
  }

  get canPlantFeet(): boolean {
    const { isHumanoid, survey } = this.asset;
    return isHumanoid && survey.isUpright && this.limb('leftFoot') !== null && this.limb('rightFoot') !== null;
  }
}

/** Clips of about one length, such as a walk and a run, are kept in step. Gives how much longer the second then is. */
export function stepRatio({ clip, second }: Show): number | null {
  const ratio = clip && second ? second.duration / clip.duration : 0;
  return ratio >= 0.5 && ratio <= 2 ? ratio : null;
}

export function poseCharacter(performer: Performer, show: Show, settings: Settings): void {
  const { time, pins, slope, groundNormal: normal } = settings;
  const { figure } = performer;
  const weight = show.second ? settings.blend : 0;
  const ratio = stepRatio(show);
  performer.pose([
    { clip: 0, time, weight: 1 - weight },
    { clip: 1, time: time * (ratio ?? 1), weight, loop: ratio === null },
  ]);

  if (settings.plantsFeet && (slope.across !== 0 || slope.ahead !== 0) && performer.canPlantFeet) {
    // The floor of `plantFeet` is at the model's origin, which need not be under its soles.
    const plane: Plane = [normal[0], normal[1], normal[2], -normal[1] * figure.transform[13]];
    const ground = {
      raycast(ray: Parameters<typeof ray3.at>[0]) {
        const distance = ray3.intersectPlane(ray, plane);
        return distance === null ? null : { distance, normal };
      },
    };
    plantFeet(figure, ground, { maxStep: 1 });
  }

  for (const [limb, target] of pins) {
    const ends = performer.limb(limb);
    if (!ends) continue;
    // A foot stays as level as it was, and a hand turns with its arm.
    const rotation = limb.endsWith('Foot') ? mat4.decompose(figure.worldMatrix(ends.end)).rotation : undefined;
    reach(figure, ends.end, target, { from: ends.from, rotation });
  }
}
