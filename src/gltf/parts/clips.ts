import type { ClipParts, NodeParts } from '../../animation/model/model-types.js';
import { type FileChannel, type FileClip, lossOf } from '../check/channels.js';
import type { Scene } from '../check/scene.js';
import { allFinite, type ReadAccessor } from '../data/accessors.js';
import { type Faults, invalid } from '../faults.js';
import type { Warn } from '../messages.js';
import { type Curve, joinWeights, type Keys } from './weight-curves.js';

/** Exporters round a first key to just before zero. */
const EARLIEST = -1e-4;

/** Every animation, at its index in the file. A channel whose keys are broken is lost alone, with a warning. */
export function readClips(
  clips: readonly FileClip[],
  scene: Scene,
  nodes: readonly NodeParts[],
  read: ReadAccessor,
  faults: Faults,
): ClipParts[] {
  return clips.map((clip) => {
    const channels: ClipParts['channels'][number][] = [];
    const visibility: NonNullable<ClipParts['visibility']>[number][] = [];
    const singleWeights = new Map<number, Map<number, Curve>>();

    const add = (channel: FileChannel): void => {
      const { node, property, morphTarget, path } = channel;
      const targets = nodes[node].weights?.length ?? 0;
      if (property === 'weights' && (morphTarget ?? 0) >= targets) {
        if (scene.drawn[node]) throw invalid(`${path} sets the weight of a morph target that nodes[${node}] lacks`);
        return;
      }
      const sizes = { translation: 3, rotation: 4, scale: 3, weights: morphTarget === undefined ? targets : 1 };
      const keys = readKeys(channel, property === 'visibility' ? 1 : sizes[property], read, faults.warn);
      const { interpolation, times, values } = keys;
      if (times[0] < EARLIEST) faults.warn(`${clip.label} has keys before time 0, where it is never played`);

      if (property === 'visibility') visibility.push({ node, times, values: readFlags(keys) });
      else if (morphTarget === undefined) channels.push({ node, path: property, interpolation, times, values });
      else
        singleWeights.set(
          node,
          (singleWeights.get(node) ?? new Map()).set(morphTarget, { ...keys, column: 0, size: 1 }),
        );
    };
    for (const channel of clip.channels) faults.forgive(lossOf(clip), () => add(channel));

    for (const [node, singles] of singleWeights) {
      const place = channels.findLastIndex((channel) => channel.node === node && channel.path === 'weights');
      const all = place < 0 ? undefined : (channels.splice(place, 1)[0] as Keys);
      const curves = Array.from(nodes[node].weights ?? [], (weight, column): Curve | number => {
        return singles.get(column) ?? (all ? { ...all, column, size: nodes[node].weights?.length ?? 0 } : weight);
      });
      channels.push({ node, path: 'weights', ...joinWeights(curves) });
    }

    const ends = [...clip.timelines].map((input) => read(input).at(-1) ?? 0).filter(Number.isFinite);
    const minDuration = ends.reduce((latest, end) => Math.max(latest, end), 0);
    return { name: clip.name, channels, visibility, minDuration };
  });
}

/** A key that is earlier than one before it is never reached by a player that runs forward, and is left out. */
function readKeys(
  { path, input, output, interpolation }: FileChannel,
  size: number,
  read: ReadAccessor,
  warn: Warn,
): Keys {
  const [times, values] = [read(input), read(output)];
  const stride = interpolation === 'cubic' ? 3 * size : size;
  if (times.length === 0) throw invalid(`${path} has no keys`);
  if (values.length !== times.length * stride) {
    throw invalid(`${path} has ${values.length} numbers for ${times.length} keys, but needs ${times.length * stride}`);
  }
  if (!allFinite(times) || !allFinite(values)) {
    throw invalid(`${path} has a time or a value that is not a finite number`);
  }
  if (times.every((time, key) => key === 0 || time >= times[key - 1])) return { interpolation, times, values };

  const kept = [0];
  for (let key = 1; key < times.length; key++) if (times[key] >= times[kept[kept.length - 1]]) kept.push(key);
  warn(`${path} has times that go backward; the keys that are out of order are left out`);
  return {
    interpolation,
    times: kept.map((key) => times[key]),
    values: kept.flatMap((key) => [...values.subarray(key * stride, (key + 1) * stride)]),
  };
}

/** Visibility holds from key to key, whatever the sampler says. */
function readFlags({ interpolation, times, values }: Keys): number[] {
  return Array.from(times, (_, key) => (values[interpolation === 'cubic' ? 3 * key + 1 : key] === 0 ? 0 : 1));
}
