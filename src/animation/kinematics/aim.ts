import { rangeError } from '../../errors/index.js';
import { mat4, quat, vec3 } from '../../math/index.js';
import { Angle } from '../../math/support/exact-angles.js';
import type { Quat, Untagged, Vec3, Vec3Like } from '../../types/index.js';
import type { ModelInstance } from '../instance/instance.js';
import { checkNumbers } from '../pose/local-transforms.js';
import { Chain, checkChain } from './chain.js';
import { checkAmount, stateOf } from './checks.js';
import { restFrames } from './rest.js';
import { sideOf, takeShare, turnBetween } from './turns.js';

/** What `aimJoint` takes. Directions may have any length but zero. */
export interface AimJointOptions<World = Untagged> {
  /** The direction that is aimed, in the joint's own space. Unless given, it is what faces the model's +Z at rest. */
  readonly front?: Vec3Like;
  /**
   * The direction of the world that the joint's top leans toward. Its top is what faces the model's +Y at rest.
   * Unless given, the joint turns about its top and then nods, so it keeps the tilt that the pose gave it.
   */
  readonly up?: Vec3Like<World, 'direction'>;
  /** A joint above, from which down all take an equal share of the turn. */
  readonly from?: string | number;
  /** How far the front may leave its direction in the pose, in radians. */
  readonly maxAngle?: number;
  /** The share of its turn that each joint takes, 0 to 1. 1 unless given. */
  readonly weight?: number;
}

const CALLER = 'aimJoint';
const chain = /* @__PURE__ */ new Chain(CALLER);
const blank = (): Vec3 => [0.5, 0.5, 0.5];
/** In the joint's own space. */
const ownFront = blank();
const ownTop = blank();
/** The rest are in the chain's space. */
const goal = blank();
const upward = blank();
const posedFront = blank();
const posedTop = blank();
const posedToGoal = blank();
const front = blank();
const top = blank();
const wantedFront = blank();
const wantedTop = blank();
const level = blank();
const turn: Quat = [0.5, 0.5, 0.5, 0.5];
const taken = { share: 0.5 };
/** The most that the front may turn, and how far it is left from the target. */
const most = /* @__PURE__ */ new Angle();
const left = /* @__PURE__ */ new Angle();
const roll: Quat = [0.5, 0.5, 0.5, 0.5];

/**
 * Turns a head or a turret so that its front faces a point in the world, until the next `pose`, and gives the angle
 * that is left. A target at the joint itself changes nothing.
 */
export function aimJoint<World = Untagged>(
  instance: ModelInstance<World>,
  joint: string | number,
  target: Vec3Like<NoInfer<World>, 'point'>,
  options?: AimJointOptions<NoInfer<World>>,
): number {
  const state = stateOf(CALLER, instance);
  const { model, nodeNames } = state.runtime.rig;
  const last = nodeNames.find(CALLER, joint);
  const first = options?.from === undefined ? last : nodeNames.find(CALLER, options.from);
  checkChain(CALLER, model, first, last);
  checkNumbers(CALLER, 'target', target, 3);
  const up = options?.up;
  if (up) checkDirection('up', up);
  if (options?.front) checkDirection('front', options.front);
  const limit = options?.maxAngle ?? Infinity;
  most.radians = limit === Infinity ? Math.PI : checkAmount(CALLER, 'maxAngle', limit);
  const weight = checkAmount(CALLER, 'weight', options?.weight ?? 1, 1);

  const { fromModel } = restFrames(model)[last];
  vec3.normalize(options?.front ?? vec3.load(fromModel, 8, ownFront), ownFront);
  if (!sideOf(vec3.load(fromModel, 4, ownTop), ownFront, ownTop)) vec3.load(fromModel, 8, ownTop);
  if (!chain.load(state, first, last) || !readFacing(posedFront, posedTop)) return 0;
  chain.locate(target, goal);
  if (up) mat4.transformDirection(chain.fromWorld, vec3.normalize(up, upward), upward);
  if (isAtJoint(target)) return 0;

  if (weight > 0) {
    vec3.normalize(towardGoal(posedToGoal), posedToGoal);
    // Each turn moves the joint, so the next link aims anew, and the last one exactly.
    for (let link = 0; link < chain.count; link++) {
      findWantedFacing(Boolean(up));
      readFacing(front, top);
      turnBetween(front, wantedFront, top, turn);
      quat.multiply(turnBetween(quat.rotate(turn, top, top), wantedTop, wantedFront, roll), turn, turn);
      taken.share = 1 / (chain.count - link);
      chain.turn(link, takeShare(turn, taken));
    }
    if (weight < 1) chain.weaken(weight);
    chain.store(state, chain.count);
  }
  mat4.transformDirection(
    chain.toWorld,
    mat4.transformDirection(chain.frameOf(chain.count - 1), ownFront, front),
    front,
  );
  mat4.transformDirection(chain.toWorld, towardGoal(level), level);
  left.sine = vec3.length(vec3.cross(front, level, top));
  left.cosine = vec3.dot(front, level);
  return left.fromDirection().radians;
}

function checkDirection(name: string, direction: Vec3Like): void {
  checkNumbers(CALLER, name, direction, 3);
  if (direction[0] !== 0 || direction[1] !== 0 || direction[2] !== 0) return;
  throw rangeError('out-of-range', CALLER, `${name} is zero, but must be a direction.`, { argument: name });
}

function towardGoal(out: Vec3): Vec3 {
  return vec3.subtract(goal, chain.placeOf(chain.count - 1, out), out);
}

/** Whether only rounding sets the target apart from the joint. */
function isAtJoint(target: Vec3Like): boolean {
  mat4.transformDirection(chain.toWorld, towardGoal(level), level);
  let size = 0;
  let gap = 0;
  for (let axis = 0; axis < 3; axis++) {
    size += Math.abs(target[axis]) + Math.abs(chain.toWorld[12 + axis]);
    gap += Math.abs(level[axis]);
  }
  return gap <= 1e-14 * size;
}

/** The joint's front and top as they are now. Gives false for a joint that is flat. */
function readFacing(outFront: Vec3, outTop: Vec3): boolean {
  const frame = chain.frameOf(chain.count - 1);
  vec3.normalize(mat4.transformDirection(frame, ownFront, outFront), outFront);
  return sideOf(mat4.transformDirection(frame, ownTop, outTop), outFront, outTop) && vec3.lengthSquared(outFront) > 0;
}

function findWantedFacing(hasUp: boolean): void {
  vec3.normalize(towardGoal(wantedFront), wantedFront);
  const cosine = vec3.dot(wantedFront, posedFront);
  if (most.radians < Math.PI && cosine < most.fromRadians().cosine) {
    // A link's turn can carry the joint past a target behind it. There the pose picks the side, or the chain zigzags.
    const behind = Math.min((most.cosine - cosine) / (most.cosine + 1), 1);
    for (let axis = 0; axis < 3; axis++) {
      wantedFront[axis] += (posedToGoal[axis] - wantedFront[axis]) * behind;
    }
    if (!sideOf(wantedFront, posedFront, level)) vec3.cross(posedTop, posedFront, level);
    for (let axis = 0; axis < 3; axis++) wantedFront[axis] = posedFront[axis] * most.cosine + level[axis] * most.sine;
  }
  if (hasUp && sideOf(upward, wantedFront, wantedTop)) return;
  if (sideOf(posedTop, wantedFront, wantedTop)) return;
  // Straight up or down is a nod alone.
  quat.rotate(quat.fromTo(posedFront, wantedFront, roll), posedTop, wantedTop);
}
