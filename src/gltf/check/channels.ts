import type { GLTF } from '#gltf-core';
import { PATHS } from '../../animation/model/clips.js';
import type { ClipChannel } from '../../animation/model/model-types.js';
import { isIndex } from '../../animation/model/names.js';
import { type Faults, invalid } from '../faults.js';
import { extensionsOf, type Gltf } from '../json.js';
import { quote } from '../messages.js';
import { checkAccessor, fields, indexInto, optional, text, whole } from './rules.js';

const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR', visibility: 'SCALAR' };
const INTERPOLATIONS = new Map<string, ClipChannel['interpolation']>([
  ['STEP', 'step'],
  ['LINEAR', 'linear'],
  ['CUBICSPLINE', 'cubic'],
]);
const POINTER =
  /^\/nodes\/(\d+)\/(?:(translation|rotation|scale|weights)|weights\/(\d+)|extensions\/KHR_node_visibility\/visible)$/;

/** What a channel changes, by its path or by `KHR_animation_pointer`. */
interface Target {
  readonly node: number;
  readonly property: keyof typeof TYPES;
  /** The one morph target whose weight it sets, where it does not set them all. */
  readonly morphTarget?: number;
}

/** A channel whose JSON is sound. `input` and `output` are accessors. */
export interface FileChannel extends Target {
  readonly path: string;
  readonly interpolation: ClipChannel['interpolation'];
  readonly input: number;
  readonly output: number;
}

export interface FileClip {
  readonly name: string | undefined;
  /** How a warning names it. */
  readonly label: string;
  readonly channels: FileChannel[];
  /** The accessors of all its times, since a channel that is left out still counts toward its length. */
  readonly timelines: Set<number>;
}

/** The channels of each animation that can be played. Each of the others is lost alone, with a warning. */
export function listClips(json: Gltf, faults: Faults): FileClip[] {
  const target = fields({}, { extensions: optional({ KHR_animation_pointer: optional({ pointer: text }) }) });
  const channelRule = fields({ sampler: whole, target });
  const samplerRule = fields({ input: indexInto('accessors'), output: indexInto('accessors') });

  return json.animations.map(({ name, channels = [], samplers = [] }, index) => {
    const clip: FileClip = { name, label: `clip ${name ? quote(name) : index}`, channels: [], timelines: new Set() };
    const add = (channel: GLTF.IAnimationChannel, path: string): void => {
      channelRule(channel, path, json);
      const pointer = extensionsOf(channel.target).KHR_animation_pointer?.pointer;
      if (pointer === undefined && channel.target.node == null) throw invalid(`${path} names no node`);
      if (channel.sampler >= samplers.length) throw invalid(`${path}.sampler is ${channel.sampler}, out of range`);
      const sampler = samplers[channel.sampler];
      samplerRule(sampler, `animations[${index}].samplers[${channel.sampler}]`, json);
      const { input, output } = sampler;
      checkAccessor(json, faults, input, `the times of ${path}`, ['SCALAR']);
      clip.timelines.add(input);

      const changed = pointer === undefined ? readPath(json, channel.target, path) : readPointer(json, pointer, path);
      if (!changed) {
        const kind = quote(pointer?.replace(/\/\d+/g, '/*') ?? '');
        faults.warn(`${clip.label}: its channels that change ${kind} by KHR_animation_pointer are skipped`);
        return;
      }
      checkAccessor(json, faults, output, `the values of ${path}`, [TYPES[changed.property]]);
      const given = String(sampler.interpolation ?? 'LINEAR');
      const interpolation = INTERPOLATIONS.get(given.toUpperCase());
      if (!interpolation)
        faults.warn(`${clip.label}: the interpolation ${quote(given)} is unknown, and taken as linear`);
      const { node, property, morphTarget } = changed;
      clip.channels.push({
        node,
        property,
        morphTarget,
        path,
        interpolation: interpolation ?? 'linear',
        input,
        output,
      });
    };
    const loss = lossOf(clip);
    for (const [place, channel] of channels.entries()) {
      faults.forgive(loss, () => add(channel, `animations[${index}].channels[${place}]`));
    }
    return clip;
  });
}

export const lossOf = ({ label }: FileClip): string => `${label} plays without that channel`;

function readPath(json: Gltf, target: GLTF.IAnimationChannelTarget, path: string): Target {
  indexInto('nodes')(target.node, `${path}.target.node`, json);
  if (!PATHS.includes(target.path)) {
    throw invalid(`${path} has the unknown path ${quote(String(target.path))}`);
  }
  return { node: target.node as number, property: target.path };
}

/** `null` for what a model does not animate, such as a material or a camera. */
function readPointer(json: Gltf, pointer: string, path: string): Target | null {
  const [, digits, property, morphTarget] = POINTER.exec(pointer) ?? [];
  if (digits === undefined) return null;
  const node = Number(digits);
  if (!isIndex(node, json.nodes.length))
    throw invalid(`${path} points to ${quote(pointer)}, and there is no such node`);
  if (morphTarget !== undefined) return { node, property: 'weights', morphTarget: Number(morphTarget) };
  return { node, property: (property ?? 'visibility') as Target['property'] };
}
