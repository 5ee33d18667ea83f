import { quat, vec3 } from '../../math/index.js';
import type { Quat, QuatLike, Untagged, Vec3, Vec3Like } from '../../types/index.js';
import type { ModelInstance } from '../instance/instance.js';
import { checkNumbers } from '../pose/local-transforms.js';
import { bendChain } from './bend.js';
import { Chain, checkChain, grandparentOf } from './chain.js';
import { checkAmount, stateOf } from './checks.js';

/** What `reach` takes. */
export interface ReachOptions<World = Untagged> {
  /** The highest joint that turns: the grandparent of the end unless given. */
  readonly from?: string | number;
  /** A point in the world that the elbow or knee bends toward. Unless given, the limb keeps the pose's own bend. */
  readonly pole?: Vec3Like<World, 'point'>;
  /** The end's rotation in the world, as `setJoint` takes it. Unless given, the end turns with its parent. */
  readonly rotation?: QuatLike<Untagged, World>;
  /** The share of its turn that each joint takes, 0 to 1. 1 unless given. */
  readonly weight?: number;
}

const CALLER = 'reach';
const chain = /* @__PURE__ */ new Chain(CALLER);
const place: Vec3 = [0.5, 0.5, 0.5];
const bendToward: Vec3 = [0.5, 0.5, 0.5];
const endRotation: Quat = [0.5, 0.5, 0.5, 0.5];

/**
 * Turns the joints from `from` so that `end` comes to a point in the world, until the next `pose`, and gives the
 * distance that is left. Only rotations change. A chain of any length meets every target within its span, and
 * straightens toward one beyond it. A straight limb bends as it does at rest.
 */
export function reach<World = Untagged>(
  instance: ModelInstance<World>,
  end: string | number,
  target: Vec3Like<NoInfer<World>, 'point'>,
  options?: ReachOptions<NoInfer<World>>,
): number {
  const state = stateOf(CALLER, instance);
  const { model, nodeNames } = state.runtime.rig;
  const last = nodeNames.find(CALLER, end);
  const first = options?.from === undefined ? grandparentOf(CALLER, model, last) : nodeNames.find(CALLER, options.from);
  if (options?.from !== undefined) checkChain(CALLER, model, first, last);
  checkNumbers(CALLER, 'target', target, 3);
  const pole = options?.pole;
  const rotation = options?.rotation;
  if (pole) checkNumbers(CALLER, 'pole', pole, 3);
  if (rotation) checkNumbers(CALLER, 'rotation', rotation, 4);
  const weight = checkAmount(CALLER, 'weight', options?.weight ?? 1, 1);

  if (chain.load(state, first, last) && weight > 0) {
    bendChain(chain, model, chain.locate(target, place), pole ? chain.locate(pole, bendToward) : null, -1, null);
    if (rotation) chain.setEndRotation(quat.normalize(rotation, endRotation));
    if (weight < 1) chain.weaken(weight);
    chain.store(state, rotation ? chain.count : chain.count - 1);
    if (weight === 1) return vec3.length(chain.offsetOf(place, target));
  }
  return vec3.length(chain.offsetOf(chain.placeOf(chain.count - 1, place), target));
}
