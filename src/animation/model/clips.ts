import type { Float32Result } from '../../types/buffers.js';
import type { Checker } from './checker.js';
import type { ClipChannel, ClipParts, ModelClip, ModelNode, VisibilityChannel } from './model-types.js';

export const PATHS = ['translation', 'rotation', 'scale', 'weights'] as const;
const INTERPOLATIONS = ['step', 'linear', 'cubic'] as const;

/** How many numbers one value of a node's property has. */
export function valueSize(node: ModelNode, path: ClipChannel['path']): number {
  if (path === 'weights') return node.weights.length;
  return path === 'rotation' ? 4 : 3;
}

export function readClip(check: Checker, clip: ClipParts, name: string, nodes: readonly ModelNode[]): ModelClip {
  if (!Array.isArray(clip.channels)) check.fail('needs an array for channels');
  if (!Array.isArray(clip.visibility ?? [])) check.fail('needs an array for visibility');
  let lastKey = 0;
  const readTimes = (field: string, given: ArrayLike<number>): Float32Result => {
    const times = check.floats(`${field}.times`, given);
    if (times.length === 0) check.fail(`has no keys in ${field}`);
    for (let key = 1; key < times.length; key++) {
      if (times[key] < times[key - 1]) check.fail(`has ${field}.times that go backward at key ${key}`);
    }
    lastKey = Math.max(lastKey, times[times.length - 1]);
    return times;
  };

  const channels = clip.channels.map((channel: ClipParts['channels'][number], index): ClipChannel => {
    const field = `channels[${index}]`;
    const node = check.index(`${field}.node`, channel?.node, nodes.length, 'nodes');
    const path = check.choice(`${field}.path`, channel.path, PATHS);
    const interpolation = check.choice(`${field}.interpolation`, channel.interpolation ?? 'linear', INTERPOLATIONS);
    const size = valueSize(nodes[node], path);
    if (size === 0) check.fail(`animates in ${field} the weights of node ${node}, which has no morph targets`);
    const times = readTimes(field, channel.times);
    const length = times.length * size * (interpolation === 'cubic' ? 3 : 1);
    return { node, path, interpolation, times, values: check.floats(`${field}.values`, channel.values, length) };
  });

  const visibility = (clip.visibility ?? []).map((channel, index): VisibilityChannel => {
    const field = `visibility[${index}]`;
    const node = check.index(`${field}.node`, channel?.node, nodes.length, 'nodes');
    const times = readTimes(field, channel.times);
    const values = check.floats(`${field}.values`, channel.values, times.length);
    for (const value of values) check.choice(`in ${field}.values`, value, [0, 1]);
    return { node, times, values };
  });

  const [minDuration] = check.floats('minDuration', [clip.minDuration ?? 0]);
  return {
    name,
    duration: Math.max(lastKey, minDuration),
    channels,
    ...(visibility.length > 0 && { visibility }),
    ...(minDuration > lastKey && { minDuration }),
  };
}
