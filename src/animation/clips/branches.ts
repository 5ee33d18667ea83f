// Where every node has its own key times, posing the whole model at each key takes the square of the nodes. But a key
// moves only what hangs from its node.
import type { ClipChannel, ModelClip, ModelParts, VisibilityChannel } from '../model/model-types.js';
import type { Rig } from '../model/rig.js';

/** About what making a model of a branch costs, in nodes that are posed once. */
const BRANCH_COST = 500;
/** A model that costs less than this many nodes posed once is not worth splitting. */
const LEAST_COST = 20_000;

type Keyed = ClipChannel | VisibilityChannel;

const channelsOf = ({ channels, visibility = [] }: ModelClip): Keyed[] => [...channels, ...visibility];

/** The time of every key of a clip. */
export function keyTimes(clip: ModelClip): Set<number> {
  const keys = new Set<number>();
  for (const times of new Set(channelsOf(clip).map((channel) => channel.times)))
    for (const time of times) keys.add(time);
  return keys;
}

/**
 * For each node that draws, a model of just its meshes, the nodes that move them, and their part of the clip. It gives
 * `null` where posing those at their own keys would cost more than posing the whole at all of them.
 */
export function splitBranches({ model, tree }: Rig, clip: ModelClip): Iterable<ModelParts> | null {
  const { nodes, skins, meshes } = model;
  let budget = keyTimes(clip).size * nodes.length - LEAST_COST;
  const keyed = nodes.map((): Keyed[] => []);
  for (const channel of channelsOf(clip)) keyed[channel.node].push(channel);

  const branches: number[][] = [];
  for (const [drawer, { meshes: drawn, skin }] of nodes.entries()) {
    if (drawn.length === 0) continue;
    const branch = new Set<number>();
    for (const start of [drawer, ...(skin === null ? [] : skins[skin].joints)]) {
      for (let node = start; node >= 0 && !branch.has(node); node = tree.parents[node]) branch.add(node);
    }
    const keys = [...branch].flatMap((node) => keyed[node]).reduce((sum, { times }) => sum + times.length, 0);
    budget -= BRANCH_COST + (keys + 1) * branch.size;
    if (budget < 0) return null;
    branches.push([...branch]);
  }

  function* cut(): Iterable<ModelParts> {
    for (const branch of branches) {
      const places = new Map(branch.map((node, place) => [node, place]));
      const placeOf = (node: number) => places.get(node) ?? -1;
      // The node that draws comes first.
      const { meshes: drawn, skin } = nodes[branch[0]];
      const channels = branch.flatMap((node, place) => keyed[node].map((channel) => ({ ...channel, node: place })));
      yield {
        meshes: drawn.map((mesh) => ({ ...meshes[mesh], material: null })),
        skins: skin === null ? [] : [{ ...skins[skin], joints: skins[skin].joints.map(placeOf) }],
        nodes: branch.map((node, place) => ({
          ...nodes[node],
          parent: placeOf(nodes[node].parent),
          ...(place === 0
            ? { meshes: [...drawn.keys()], skin: skin === null ? null : 0 }
            : { meshes: [], skin: null, weights: [] }),
        })),
        clips: [
          {
            channels: channels.filter(
              (channel): channel is ClipChannel =>
                'path' in channel && (channel.path !== 'weights' || channel.node === 0),
            ),
            visibility: channels.filter((channel) => !('path' in channel)),
          },
        ],
      };
    }
  }
  return cut();
}
