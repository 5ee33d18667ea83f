// Which joints `plantFeet` turns.
import { rangeError, typeError } from '../../errors/index.js';
import { figureOf } from '../humanoid/index.js';
import type { Model } from '../model/model-types.js';
import { show } from '../model/names.js';
import type { Rig } from '../model/rig.js';
import { grandparentOf, linksBetween } from './chain.js';
import { restFrames } from './rest.js';

export interface Leg {
  readonly thigh: number;
  /** How many nodes below the thigh the knee is. A twist joint may lie between. */
  readonly knee: number;
  readonly foot: number;
  /** The foot's height over the model's floor, at rest. */
  readonly ankleHeight: number;
}

export interface Legs {
  readonly legs: readonly Leg[];
  /** The node that carries them all, or −1. */
  readonly hips: number;
  /** Whether they are a humanoid's left and right, whose knees bend forward. */
  readonly isHuman: boolean;
}

const humanLegs = /* @__PURE__ */ new WeakMap<Model, Legs>();
const lastNamed = /* @__PURE__ */ new WeakMap<Model, Legs>();

/** The legs that end in these feet, or a humanoid's own. */
export function legsOf(caller: string, rig: Rig, feet: readonly (string | number)[] | undefined): Legs {
  if (feet === undefined) return humanLegs.get(rig.model) ?? findHumanLegs(caller, rig.model);
  if (!Array.isArray(feet)) {
    throw typeError('wrong-type', caller, `feet is ${show(feet)}, but must be a list of joints.`, { argument: 'feet' });
  }
  const last = lastNamed.get(rig.model);
  let isSame = last?.legs.length === feet.length;
  for (let index = 0; isSame && index < feet.length; index++) {
    isSame = last?.legs[index].foot === rig.nodeNames.find(caller, feet[index]);
  }
  return last && isSame ? last : findNamedLegs(caller, rig, feet);
}

function findHumanLegs(caller: string, model: Model): Legs {
  const { bones } = figureOf(caller, 'the model', model);
  const legs = [
    legOf(model, bones.leftUpperLeg, bones.leftLowerLeg, bones.leftFoot),
    legOf(model, bones.rightUpperLeg, bones.rightLowerLeg, bones.rightFoot),
  ];
  if (legs.some(({ thigh, foot }) => linksBetween(model, thigh, foot) < 0)) {
    throw rangeError(
      'unsupported',
      caller,
      "the model's feet do not hang from its legs, so no turn of a leg moves them.",
    );
  }
  const found = { legs, hips: bones.hips, isHuman: true };
  humanLegs.set(model, found);
  return found;
}

function findNamedLegs(caller: string, { model, nodeNames }: Rig, feet: readonly (string | number)[]): Legs {
  const legs = feet.map((name) => {
    const foot = nodeNames.find(caller, name);
    return legOf(model, grandparentOf(caller, model, foot), model.nodes[foot].parent, foot);
  });
  let hips = legs.length > 0 ? model.nodes[legs[0].thigh].parent : -1;
  while (hips >= 0 && legs.some(({ thigh }) => linksBetween(model, hips, thigh) <= 0)) hips = model.nodes[hips].parent;
  const found = { legs, hips, isHuman: false };
  lastNamed.set(model, found);
  return found;
}

function legOf(model: Model, thigh: number, knee: number, foot: number): Leg {
  return { thigh, knee: linksBetween(model, thigh, knee), foot, ankleHeight: restFrames(model)[foot].toModel[13] };
}
