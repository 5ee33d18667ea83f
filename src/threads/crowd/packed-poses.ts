// A crowd's poses as one array of numbers: cloning a thousand objects for each worker would take longer than posing them.
// It is a record for each instance, and then what the records point to.
import type { PlacedPose } from '../../animation/matrices/placed-pose.js';
import type { Rig } from '../../animation/model/rig.js';
import { Blend } from '../../animation/pose/blend.js';
import { readLayers } from '../../animation/pose/layers.js';
import { checkMatrices, loadAffine } from '../../animation/pose/local-transforms.js';
import { rangeError } from '../../errors/index.js';
import { mat4 } from '../../math/index.js';
import type { Crowd } from './crowd-types.js';

// After the transform: where the blend's numbers begin and how many there are, how many poses it names, and where its
// pins lie, or 0. Where each of those poses lies follows the blend's numbers.
const BLEND_START = 16;
const BLEND_LENGTH = 17;
const POSE_COUNT = 18;
const PINS = 19;
const RECORD_SIZE = 20;

const CALLER = 'Crowd.pose';
const blend = /* @__PURE__ */ new Blend();

/** Checks the arguments of `Crowd.pose`, and writes them down. */
export function packPoses(rig: Rig, ...[poses, transforms]: Parameters<Crowd['pose']>): Float64Array {
  let length = poses.length * RECORD_SIZE;
  let packed = new Float64Array(2 * length);
  const reserve = (size: number) => {
    length += size;
    if (length > packed.length) {
      const grown = new Float64Array(2 * length);
      grown.set(packed);
      packed = grown;
    }
    return length - size;
  };
  // Many instances may blend one pose.
  const places = new Map<Float64Array, number>();
  const placeOf = (values: Float64Array) => {
    const place = places.get(values) ?? reserve(values.length);
    if (!places.has(values)) packed.set(values, place);
    places.set(values, place);
    return place;
  };

  writeTransforms(packed, poses.length, transforms);
  for (let instance = 0, record = 0; instance < poses.length; instance++, record += RECORD_SIZE) {
    readLayers(CALLER, rig, poses[instance], blend);
    const start = reserve(blend.length + blend.poseCount);
    for (let at = 0; at < blend.length; at++) packed[start + at] = blend.numbers[at];
    for (let pose = 0; pose < blend.poseCount; pose++) {
      const place = placeOf(blend.poses[pose] as Float64Array);
      packed[start + blend.length + pose] = place;
    }
    const pins = blend.pins ? placeOf(blend.pins) : 0;
    packed[record + BLEND_START] = start;
    packed[record + BLEND_LENGTH] = blend.length;
    packed[record + POSE_COUNT] = blend.poseCount;
    packed[record + PINS] = pins;
  }
  blend.clear();
  return packed.subarray(0, length);
}

/** Gives `placed`, whose source is a blend, the pose and the transform of one instance. */
export function unpackPose({ rest, model }: Rig, packed: Float64Array, instance: number, placed: PlacedPose): void {
  const record = instance * RECORD_SIZE;
  const source = placed.source as Blend;
  const start = packed[record + BLEND_START] | 0;
  source.clear();
  source.length = packed[record + BLEND_LENGTH] | 0;
  for (let at = 0; at < source.length; at++) source.numbers[at] = packed[start + at];
  for (let pose = 0; pose < packed[record + POSE_COUNT]; pose++) {
    const place = packed[start + source.length + pose];
    source.hold(packed.subarray(place, place + rest.length));
  }
  const pins = packed[record + PINS];
  if (pins > 0) source.pins = packed.subarray(pins, pins + model.nodes.length * 16);
  mat4.load(packed, record, placed.transform);
  placed.touch();
}

function writeTransforms(packed: Float64Array, count: number, transforms: Parameters<Crowd['pose']>[1]): void {
  const isFlat = ArrayBuffer.isView(transforms);
  if (transforms !== undefined && transforms?.length !== (isFlat ? 16 * count : count)) {
    const needed = `a list of ${count} matrices, or a typed array of ${16 * count} numbers`;
    throw rangeError('wrong-length', CALLER, `there are ${count} poses, so transforms must be ${needed}.`, { count });
  }
  if (isFlat) checkMatrices(CALLER, 'transforms', transforms, count);
  const m = mat4.identity();
  for (let instance = 0; instance < count; instance++) {
    if (isFlat) {
      loadAffine(transforms, 16 * instance, m);
    } else if (transforms) {
      checkMatrices(CALLER, `transforms[${instance}]`, transforms[instance], 1);
      loadAffine(transforms[instance], 0, m);
    }
    mat4.store(m, packed, instance * RECORD_SIZE);
  }
}
