import { rangeError, typeError } from '../../errors/index.js';
import { vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { ModelInstance } from '../instance/instance.js';
import { recordOf } from '../model/create.js';
import type { Model } from '../model/model-types.js';
import { Names, show } from '../model/names.js';
import { findBody } from './body.js';
import {
  allBones,
  type BoneOverrides,
  type HumanoidBone,
  type HumanoidBones,
  missingBones,
  SIDES,
  type SomeBones,
} from './bones.js';
import { type Clues, gatherClues } from './clues.js';
import { findDetails, findTrunk } from './details.js';
import { findFacing, settleSides, stands } from './facing.js';
import type { Role } from './labels.js';
import { readStance, type Stance } from './skeleton.js';

/** Which of a model's nodes make a human figure, and how it stands in the model's space. */
export interface Humanoid {
  readonly bones: HumanoidBones;
  /** The unit vector along which it looks. */
  readonly front: Vec3;
  /** The unit vector from its feet to its head. */
  readonly up: Vec3;
}

/** What `findHumanoid` is told. */
export interface HumanoidOptions {
  /** Bones that stand, whatever is found. They guide the search for the others. */
  readonly bones?: BoneOverrides;
}

/** A humanoid, with what was learnt on the way to it. */
export interface Figure extends Humanoid {
  /** The joints between the hips and the head, lowest first. There may be more than `bones` has names for. */
  readonly spine: readonly number[];
  readonly neck: readonly number[];
  readonly clues: Clues;
  readonly rest: Stance;
  /** The pose in which it was found: `rest`, or a frame of a clip where the rest pose is no pose. */
  readonly stance: Stance;
}

/** The required bones that a model lacks. */
interface Shortfall {
  readonly missing: HumanoidBone[];
  /** Whether it has limbs that are named as arms, but is not upright. */
  readonly isOnAllFours: boolean;
}

const searches = /* @__PURE__ */ new WeakMap<Model, Figure | Shortfall>();

/**
 * The humanoid in a model: from VRM's own map, or else from its names and its shape together, in any unit and facing any
 * way. The feet say which side is the left, whatever the names do. Hands, toes, fingers, the neck and the spine may be
 * absent. Without hips, a head, two arms and two legs it throws a `RangeError` with the code `'not-humanoid'`, whose
 * `details.missing` lists them.
 */
export function findHumanoid(model: Model, options: HumanoidOptions = {}): Humanoid {
  return humanoidOf(figureOf('findHumanoid', 'the model', model, options.bones));
}

/** A copy that the caller may keep. */
export function humanoidOf({ bones, front, up }: Figure): Humanoid {
  return { bones: { ...bones }, front: vec3.clone(front), up: vec3.clone(up) };
}

/** As `findHumanoid`, for another caller. `subject` is the model's name in the message. */
export function figureOf(caller: string, subject: string, model: Model, overrides?: BoneOverrides): Figure {
  const found = searchFigure(caller, model, overrides);
  if ('bones' in found) return found;
  const { missing, isOnAllFours } = found;
  const why = isOnAllFours ? 'it does not stand upright, so it has' : 'it has';
  const reason = `${subject} is no humanoid: ${why} no ${missing.join(', ')}.`;
  throw rangeError('not-humanoid', caller, reason, { subject, missing: [...missing] });
}

export function searchFigure(caller: string, model: Model, overrides?: BoneOverrides): Figure | Shortfall {
  recordOf(caller, model);
  if (overrides !== undefined) return search(model, readOverrides(caller, model, overrides));
  const found = searches.get(model) ?? search(model, new Map());
  searches.set(model, found);
  return found;
}

type Overrides = Map<HumanoidBone, number | undefined>;

function readOverrides(caller: string, { nodes, skins }: Model, overrides: BoneOverrides): Overrides {
  if (typeof overrides !== 'object' || overrides === null || Array.isArray(overrides)) {
    throw typeError('wrong-type', caller, 'a map of bones must be an object, such as { hips: "Pelvis" }.');
  }
  const names = new Names(
    'joint or node',
    nodes,
    skins.flatMap(({ joints }) => joints),
  );
  const known = allBones();
  const read: Overrides = new Map();
  for (const [name, joint] of Object.entries(overrides)) {
    const bone = name as HumanoidBone;
    if (!known.includes(bone)) {
      const reason = `there is no humanoid bone ${show(name)}. The bones are ${known.join(', ')}.`;
      throw rangeError('unknown-name', caller, reason, { kind: 'humanoid bone', name, known });
    }
    if (joint === undefined) continue;
    const node = joint === null ? undefined : names.find(caller, joint);
    const other = [...read].find(([, taken]) => taken === node && node !== undefined)?.[0];
    if (other)
      throw rangeError('ambiguous', caller, `${show(joint)} is given as both ${other} and ${bone}.`, {
        joint,
        bones: [other, bone],
      });
    read.set(bone, node);
  }
  return read;
}

/** `bones` with the overrides in place, in the order of the names. A node is one bone, and the first to claim it has it. */
function override(bones: SomeBones, overrides: Overrides): SomeBones {
  const taken = new Set(overrides.values());
  const result: SomeBones = {};
  for (const bone of allBones()) {
    const node = overrides.has(bone) ? overrides.get(bone) : taken.has(bones[bone]) ? undefined : bones[bone];
    if (node !== undefined) result[bone] = node;
    taken.add(node);
  }
  return result;
}

const isWhole = (bones: SomeBones): bones is HumanoidBones => missingBones(bones).length === 0;

function search(model: Model, overrides: Overrides): Figure | Shortfall {
  const instance = new ModelInstance(model);
  const rest = readStance(instance);
  const given = override(model.humanoidBones ?? {}, overrides);
  const clues = gatherClues(model, rest, given);
  const isOwnMap = isWhole(model.humanoidBones ?? {});
  const stated: Overrides = new Map([...overrides, ...(Object.entries(given) as [HumanoidBone, number][])]);

  const complete = (main: SomeBones, stance: Stance): SomeBones => {
    const bones = override(isWhole(main) ? settleSides(main, clues, stance, stance === rest) : main, stated);
    return isWhole(bones) && !isOwnMap ? override({ ...findDetails(bones, clues, stance), ...bones }, stated) : bones;
  };
  const figure = (bones: HumanoidBones, stance: Stance): Figure => {
    const mapped = new Set(Object.values(bones));
    const usual = findDetails(bones, clues, stance);
    const leftOut = [...overrides].flatMap(([bone, node]) => (node === undefined ? usual[bone] : []));
    const isJoint = (node: number): boolean => mapped.has(node) || !(isOwnMap || leftOut.includes(node));
    const { spine, neck } = findTrunk(bones, clues);
    const trunk = { spine: spine.filter(isJoint), neck: neck.filter(isJoint) };
    return { bones, ...findFacing(bones, stance, stance === rest), ...trunk, clues, rest, stance };
  };

  const named = isOwnMap ? {} : namedBones(clues);
  let atRest: SomeBones | undefined;
  for (const stance of stancesOf(instance, rest)) {
    const bones = complete((isOwnMap ? null : findBody(clues, stance)) ?? named, stance);
    if (isWhole(bones) && stands(bones, stance)) return figure(bones, stance);
    atRest ??= bones;
  }
  const bones = atRest as SomeBones;
  if (!isWhole(bones)) return { missing: missingBones(bones), isOnAllFours: false };
  const missing = missingBones(given).filter((bone) => bone.endsWith('Arm'));
  return missing.length > 0 ? { missing, isOnAllFours: true } : figure(bones, rest);
}

/** The rest pose, and then frames of the first clip: motion capture may lay every bone along one axis. */
function* stancesOf(instance: ModelInstance, rest: Stance): Generator<Stance> {
  yield rest;
  const { clips, meshes } = instance.model;
  const count = clips.length === 0 ? 0 : meshes.length > 0 ? 1 : 12;
  for (let frame = 0; frame < count; frame++) {
    instance.pose({ clip: 0, time: (clips[0].duration * frame) / count });
    yield readStance(instance);
  }
}

/** What names alone give, for a body whose shape did not tell, and to say what it lacks. */
function namedBones({ tree, labels, matters }: Clues): SomeBones {
  const find = (side: string | null, roles: Role[], above?: number): number | undefined => {
    const nodes = above === undefined ? tree.order : tree.below(above);
    const fits = nodes.filter((node) => labels[node].side === side && roles.includes(labels[node].role as Role));
    return fits.find((node) => matters[node]) ?? fits[0];
  };
  const bones: SomeBones = { hips: find(null, ['Hips']), head: find(null, ['Head']) };
  for (const side of SIDES) {
    for (const [limb, end, root] of [
      ['Arm', 'Hand', 'Shoulder'],
      ['Leg', 'Foot', 'Hip'],
    ] as const) {
      const upper = find(side, [`Upper${limb}`, limb]) ?? find(side, [root]);
      const lower = find(side, [`Lower${limb}`, limb], upper);
      if (lower === undefined && upper !== undefined && labels[upper].role === root) continue;
      bones[`${side}Upper${limb}`] = upper;
      bones[`${side}Lower${limb}`] = lower;
      bones[`${side}${end}`] = find(side, [end], lower);
    }
  }
  return override(bones, new Map());
}
