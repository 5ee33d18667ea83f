import {
  AnimationClip,
  BooleanKeyframeTrack,
  Interpolant,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  NumberKeyframeTrack,
  type Object3D,
  PropertyBinding,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import type { ClipChannel, Model, ModelClip } from '../../animation/index.js';
import { show } from '../../animation/model/names.js';
import { rigOf, unitRotation } from '../../animation/model/rig.js';
import { rangeError } from '../../errors/index.js';
import { matchNodes } from './match.js';
import { nameInFile, rootOf, type ThreeSource } from './nodes.js';
import type { InterpolatedTrack } from './tracks.js';

const PROPERTIES = {
  translation: 'position',
  rotation: 'quaternion',
  scale: 'scale',
  weights: 'morphTargetInfluences',
} as const;

/**
 * One of a model's clips, by its name, its index or itself, for an `AnimationMixer` on `object`. The model may be made
 * from that object, or loaded from the same file. Tracks go by name wherever that is unambiguous, so they play on the
 * object's clones too. It throws if the clip moves a node that the object lacks.
 */
export function clipToThree(model: Model, clip: string | number | ModelClip, object: ThreeSource): AnimationClip {
  const caller = 'clipToThree';
  const { clipNames } = rigOf(caller, model);
  const root = rootOf(caller, object);
  const {
    name,
    duration,
    channels,
    visibility = [],
  } = model.clips.find((own) => own === clip) ?? model.clips[clipNames.find(caller, clip as string)];
  const matches = matchNodes(caller, model, root);
  const lacks = (what: string, node: number) => {
    const label = `node ${node} (${show(model.nodes[node].name)})`;
    const advice = 'For a clip of another character, use retarget first';
    return rangeError('unknown-name', caller, `the object lacks ${what}${label}, which the clip moves. ${advice}.`, {
      node,
    });
  };
  const objectOf = (node: number) => {
    if (matches[node]) return matches[node];
    throw lacks('', node);
  };

  const tracks = channels.flatMap((channel) => {
    const target = objectOf(channel.node);
    const targets = channel.path === 'weights' ? morphedBy(target) : [target];
    if (targets.length === 0) throw lacks('the morph targets of ', channel.node);
    return targets.map((each) => createTrack(`${trackName(root, each)}.${PROPERTIES[channel.path]}`, channel));
  });
  for (const { node, times, values } of visibility) {
    tracks.push(
      new BooleanKeyframeTrack(
        `${trackName(root, objectOf(node))}.visible`,
        times.slice(),
        Array.from(values, Boolean),
      ),
    );
  }
  return new AnimationClip(name, duration, tracks);
}

/** `GLTFLoader` makes a child of each primitive, where a node has several. */
function morphedBy(object: Object3D): Object3D[] {
  const morphs = (each: Object3D) => 'morphTargetInfluences' in each && Boolean(each.morphTargetInfluences);
  return morphs(object)
    ? [object]
    : object.children.filter((child) => morphs(child) && nameInFile(child) === undefined);
}

function trackName(root: Object3D, object: Object3D): string {
  const { name } = object;
  const clean = PropertyBinding.sanitizeNodeName(name) === name;
  return clean && PropertyBinding.findNode(root, name) === object ? name : object.uuid;
}

function createTrack(name: string, { path, interpolation, times, values }: ClipChannel): KeyframeTrack {
  const Track = {
    translation: VectorKeyframeTrack,
    scale: VectorKeyframeTrack,
    rotation: QuaternionKeyframeTrack,
    weights: NumberKeyframeTrack,
  }[path];
  // three.js edits tracks in place, and takes rotations to be of unit length.
  const copy = values.slice();
  if (path === 'rotation' && interpolation !== 'cubic') {
    for (let at = 0; at < copy.length; at += 4) copy.set(unitRotation(Array.from(copy.subarray(at, at + 4))), at);
  }
  const track = new Track(
    name,
    times.slice(),
    copy,
    interpolation === 'step' ? InterpolateDiscrete : InterpolateLinear,
  );
  if (interpolation !== 'cubic') return track;
  // The mark is GLTFLoader's, by which GLTFExporter knows such a track.
  const createInterpolant = Object.assign(createSpline, { isInterpolantFactoryMethodGLTFCubicSpline: true });
  return Object.assign(track, { createInterpolant }) satisfies InterpolatedTrack;
}

function createSpline(this: KeyframeTrack, result?: Float32Array): Interpolant {
  const spline = new Spline(this.times, this.values, this.getValueSize() / 3, result);
  spline.unit = this instanceof QuaternionKeyframeTrack;
  return spline;
}

/** Hermite's spline, whose keys are a tangent in, a value and a tangent out. three.js exports none. */
class Spline extends Interpolant {
  unit = false;

  override copySampleValue_(key: number): Interpolant['resultBuffer'] {
    const { resultBuffer, sampleValues, valueSize } = this;
    for (let at = 0; at < valueSize; at++) resultBuffer[at] = sampleValues[(key * 3 + 1) * valueSize + at];
    return this.#finish();
  }

  override interpolate_(next: number, start: number, time: number, end: number): Interpolant['resultBuffer'] {
    const { resultBuffer, sampleValues: keys, valueSize: size } = this;
    const t = (time - start) / (end - start);
    const bend = (time - start) * (1 - t);
    for (let at = 0, from = (next * 3 - 2) * size; at < size; at++, from++) {
      const ease = t * t * (3 - 2 * t) * (keys[from + 3 * size] - keys[from]);
      resultBuffer[at] = keys[from] + ease + bend * ((1 - t) * keys[from + size] - t * keys[from + 2 * size]);
    }
    return this.#finish();
  }

  #finish(): Interpolant['resultBuffer'] {
    const result = this.resultBuffer;
    if (this.unit) result.set(unitRotation([result[0], result[1], result[2], result[3]]));
    return result;
  }
}
