import { bindNodes } from './bind-nodes.js';
import { addClips, recordOf } from './create.js';
import type { ClipChannel, ClipParts, Model } from './model-types.js';
import { show } from './names.js';

const MOST_NAMED = 8;

/** What `withClips` takes. */
export interface WithClipsOptions {
  /** Hears of each clip that moves a node or a morph target which the model lacks. */
  readonly onWarning?: (message: string) => void;
}

/**
 * A new model: `model`, and after its clips those of `source`, which has the same skeleton. Nodes and morph targets are
 * bound by name, and what does not bind is left out. A clip whose name is taken gets `_2`, `_3` and so on.
 * The two models share their meshes, and neither is changed. For another skeleton, use `retarget`.
 */
export function withClips(model: Model, source: Model, options: WithClipsOptions = {}): Model {
  recordOf('withClips', model);
  const places = bindNodes(model, source, recordOf('withClips', source).order);
  const clips = source.clips.map(({ name, duration, channels, visibility = [] }, index): ClipParts => {
    const lacking = new Set<string>();
    const bind = <Channel extends { node: number }>(channel: Channel): Channel[] => {
      if (places[channel.node] >= 0) return [{ ...channel, node: places[channel.node] }];
      lacking.add(`node ${labelOf(source, channel.node)}`);
      return [];
    };
    const bound = channels.flatMap((channel) => {
      const [moved] = bind(channel);
      if (moved?.path !== 'weights') return moved ?? [];
      return bindWeights(model, moved, source, channel.node, lacking);
    });
    const clip = { name, minDuration: duration, channels: bound, visibility: visibility.flatMap(bind) };
    if (lacking.size > 0) {
      const more = lacking.size > MOST_NAMED ? ` and ${lacking.size - MOST_NAMED} more` : '';
      const which = `${[...lacking].slice(0, MOST_NAMED).join(', ')}${more}`;
      const loss = bound.length + clip.visibility.length > 0 ? 'those keys are left out' : 'it moves nothing';
      options.onWarning?.(`clip ${name ? show(name) : index}: the model has no match for ${which}, so ${loss}`);
    }
    return clip;
  });
  return addClips('withClips', model, clips);
}

function labelOf({ nodes }: Model, node: number): string {
  return show(nodes[node].name || node);
}

function targetNames({ nodes, meshes }: Model, node: number): string[] {
  const drawn = nodes[node].meshes.map((mesh) => meshes[mesh].targets);
  return nodes[node].weights.map((_, at) => drawn.find((targets) => targets[at]?.name)?.[at].name ?? '');
}

/** Puts a channel's weights in the order of the model's targets. One that the source lacks keeps its default. */
function bindWeights(
  model: Model,
  channel: ClipChannel,
  source: Model,
  sourceNode: number,
  lacking: Set<string>,
): ClipChannel[] {
  const [own, given] = [targetNames(model, channel.node), targetNames(source, sourceNode)];
  const agrees = (name: string, at: number) => name === given[at] || name === '' || given[at] === '';
  if (own.length === given.length && own.every(agrees)) return [channel];

  const columns = own.map((name) => (name === '' ? -1 : given.indexOf(name)));
  for (const [at, name] of given.entries()) {
    if (!columns.includes(at)) lacking.add(`morph target ${show(name || at)} of ${labelOf(source, sourceNode)}`);
  }
  if (columns.every((column) => column < 0)) return [];
  const defaults = model.nodes[channel.node].weights;
  const values = new Float32Array((channel.values.length / given.length) * own.length).map((_, at) => {
    const [row, target] = [Math.floor(at / own.length), at % own.length];
    if (columns[target] >= 0) return channel.values[row * given.length + columns[target]];
    const isTangent = channel.interpolation === 'cubic' && row % 3 !== 1;
    return isTangent ? 0 : defaults[target];
  });
  return [{ ...channel, values }];
}
