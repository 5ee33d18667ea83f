import { rangeError, typeError } from '../../errors/index.js';
import { timeInClip } from '../clips/time.js';
import { show } from '../model/names.js';
import type { Rig } from '../model/rig.js';
import { ADD, AVERAGE, type Blend, GROUP, MASK_SIZE, OVERLAY, REFERENCE, TIME, WEIGHT } from './blend.js';
import { Pose } from './pose.js';

/** A clip at one moment, a pose or a blend, and its share in a blend. */
export interface PoseLayer {
  /** A name or an index: the first clip unless given. `null` is no clip. */
  readonly clip?: string | number | null;
  /** In seconds, 0 unless given. It is clamped to the clip, unless `loop` is set. */
  readonly time?: number;
  /** Wraps the time, negative too, to the clip's duration. */
  readonly loop?: boolean;
  /** In place of a clip: a pose of the same model. It sets every property. */
  readonly pose?: Pose;
  /** In place of a clip: a blend, which sets what any of these layers sets. */
  readonly layers?: readonly (PoseLayer | Pose)[];
  /** 0 or more, and 1 unless given. An additive layer's is at most a million. */
  readonly weight?: number;
  /**
   * Lays it over the others, on these joints and all below them alone. A record gives each a share from 0 to 1, and the
   * nearest name above a node decides: `{ spine: 1, head: 0 }`.
   */
  readonly mask?: readonly (string | number)[] | Readonly<Record<string, number>>;
  /** Adds how far it has moved from its `reference` to what the other layers give. */
  readonly additive?: boolean;
  /** What an additive layer is measured from. Unless given, a clip is from its start, and a pose from the rest pose. */
  readonly reference?: Pose;
}

/** What `pose` takes: a layer, a pose, or a list of them. */
export type Layers = PoseLayer | Pose | readonly (PoseLayer | Pose)[];

const MOST_DEPTH = 32;
/** Far past any use, and far short of what would overflow a vertex. */
export const MOST_ADDED = 1e6;

/** Checks the layers, and makes `blend` of them. */
export function readLayers(caller: string, rig: Rig, layers: Layers, blend: Blend): Blend {
  blend.clear();
  const isList = Array.isArray(layers);
  if (isList && layers.length !== 1) {
    for (let index = 0; index < layers.length; index++) readLayer(caller, rig, layers[index], blend, 0);
    return blend;
  }
  const layer: PoseLayer | Pose = isList ? layers[0] : layers;
  const whole = wholePoseOf(layer);
  if (!whole) {
    readLayer(caller, rig, layer, blend, 0);
    return blend;
  }
  // Alone, a pose keeps its pins, and so is restored exactly.
  blend.open(AVERAGE, blend.hold(checkPose(caller, 'pose', rig, whole).values));
  blend.pins = whole.pins;
  return blend;
}

function wholePoseOf(layer: PoseLayer | Pose): Pose | undefined {
  if (layer instanceof Pose) return layer;
  if (layer?.pose == null || layer.mask || layer.additive || layer.clip != null || layer.layers) return undefined;
  const { weight = 1, time = 0 } = layer;
  return weight === 1 && Number.isFinite(time) ? layer.pose : undefined;
}

function readLayer(caller: string, rig: Rig, layer: PoseLayer | Pose, blend: Blend, depth: number): void {
  if (layer instanceof Pose) {
    blend.open(AVERAGE, holdPose(caller, 'pose', rig, layer, blend));
    return;
  }
  if (typeof layer !== 'object' || layer === null) {
    const reason = `a layer is ${show(layer)}, but must be an object such as { clip, time }.`;
    throw typeError('wrong-type', caller, reason, { layer });
  }
  const { clip, pose, layers, mask, additive } = layer;
  // Reading a number only where it is present keeps an engine from allocating, to hold either it or `undefined`.
  const time = 'time' in layer && layer.time !== undefined ? layer.time : 0;
  const weight = 'weight' in layer && layer.weight !== undefined ? layer.weight : 1;
  if (!Number.isFinite(time) || !Number.isFinite(weight) || weight < 0 || (additive && weight > MOST_ADDED)) {
    throw numberError(caller, layer);
  }

  const role = additive ? ADD : mask ? OVERLAY : AVERAGE;
  let record: number;
  if (pose != null || layers != null) {
    checkSource(caller, layer, depth);
    record = blend.open(role, layers ? GROUP : holdPose(caller, 'pose', rig, pose, blend));
  } else {
    const { clips } = rig.model;
    if (clip === null || (clip === undefined && clips.length === 0)) return;
    const index = rig.clipNames.find(caller, clip ?? 0);
    record = blend.open(role, index);
    blend.numbers[record + TIME] = timeInClip(time, clips[index].duration, layer.loop);
  }
  blend.numbers[record + WEIGHT] = weight;
  if (additive && layer.reference != null) {
    blend.numbers[record + REFERENCE] = holdPose(caller, 'reference', rig, layer.reference, blend);
  }
  if (mask) readMask(caller, rig, mask, blend, record);
  if (layers)
    for (let index = 0; index < layers.length; index++) readLayer(caller, rig, layers[index], blend, depth + 1);
  blend.close(record);
}

/** Checks a mask, and gives it to the layer that was opened last. */
export function readMask(
  caller: string,
  rig: Rig,
  mask: NonNullable<PoseLayer['mask']>,
  blend: Blend,
  record: number,
): void {
  if (typeof mask !== 'object') {
    const reason = `mask is ${show(mask)}, but must be a list of joints or a record of shares.`;
    throw typeError('wrong-type', caller, reason, { mask });
  }
  blend.numbers[record + MASK_SIZE] = 0;
  if (Array.isArray(mask)) {
    for (let index = 0; index < mask.length; index++)
      blend.addShare(record, rig.nodeNames.find(caller, mask[index]), 1);
    return;
  }
  for (const joint in mask) {
    if (!Object.hasOwn(mask, joint)) continue;
    const share = (mask as Record<string, number>)[joint];
    if (!(typeof share === 'number' && share >= 0 && share <= 1)) {
      const reason = `the mask's share for ${show(joint)} is ${show(share)}, but must be 0 to 1.`;
      throw rangeError('out-of-range', caller, reason, { joint, share });
    }
    blend.addShare(record, rig.nodeNames.findKey(caller, joint), share);
  }
}

/** Throws unless `pose` is a pose of the rig's model. A message calls it `name`. */
export function checkPose(caller: string, name: string, { model }: Rig, pose: unknown): Pose {
  if (!(pose instanceof Pose)) {
    throw typeError('wrong-type', caller, `${name} is ${show(pose)}, but must be a Pose.`, {
      argument: name,
      value: pose,
    });
  }
  if (pose.model !== model)
    throw rangeError('wrong-model', caller, `${name} is a pose of another model.`, { argument: name });
  return pose;
}

function holdPose(caller: string, name: string, rig: Rig, pose: unknown, blend: Blend): number {
  return blend.hold(checkPose(caller, name, rig, pose).unpinnedValues(caller));
}

function checkSource(caller: string, { clip, pose, layers }: PoseLayer, depth: number): void {
  if (clip != null || (pose != null && layers != null)) {
    throw typeError('ambiguous', caller, 'a layer takes only one of clip, pose and layers.');
  }
  if (pose != null) return;
  if (!Array.isArray(layers)) {
    throw typeError('wrong-type', caller, `layers is ${show(layers)}, but must be a list.`, { layers });
  }
  if (depth >= MOST_DEPTH) {
    throw rangeError('too-large', caller, `layers are nested more than ${MOST_DEPTH} deep, or hold themselves.`);
  }
}

function numberError(caller: string, { time = 0, weight = 1 }: PoseLayer): RangeError {
  if (!Number.isFinite(time)) {
    return rangeError('not-finite', caller, `time is ${show(time)}, but must be a finite number.`, {
      argument: 'time',
      value: time,
    });
  }
  const needed =
    weight > MOST_ADDED && weight < Infinity ? `at most ${MOST_ADDED} if additive` : 'a finite number, 0 or more';
  const code = Number.isFinite(weight) ? 'out-of-range' : 'not-finite';
  return rangeError(code, caller, `weight is ${show(weight)}, but must be ${needed}.`, {
    argument: 'weight',
    value: weight,
  });
}
