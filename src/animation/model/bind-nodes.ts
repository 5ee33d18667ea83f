import type { Model } from './model-types.js';

/** A name as it comes out of three.js, and so out of every file that has been through it. */
const plain = (name: string): string => name.replace(/\s/g, '_').replace(/[[\].:/]/g, '');

/**
 * For each node of `source`, the node of `model` that has its name, or −1. Nodes that share a name, or have none, are
 * told apart by their parents, and then by their order. `order` lists the source's nodes, parents first.
 */
export function bindNodes(model: Model, source: Model, order: Int32Array): Int32Array {
  const places = new Int32Array(source.nodes.length).fill(-1);
  const taken = new Uint8Array(model.nodes.length);
  const [ownJoints, givenJoints] = [model, source].map(({ skins }) => new Set(skins.flatMap(({ joints }) => joints)));

  /** Binds the nodes that are still free, and whose keys are the same. A parent is the model's index for it. */
  const bindBy = (keyOf: (name: string, parent: number | null, isJoint: boolean) => string | null): void => {
    const free = new Map<string | null, number[]>();
    for (let node = model.nodes.length - 1; node >= 0; node--) {
      const key = keyOf(model.nodes[node].name, model.nodes[node].parent, ownJoints.has(node));
      if (!taken[node] && key !== null) (free.get(key) ?? free.set(key, []).get(key))?.push(node);
    }
    for (const node of order) {
      if (places[node] >= 0) continue;
      const { name, parent } = source.nodes[node];
      const boundParent = parent < 0 ? -1 : places[parent] < 0 ? null : places[parent];
      const place = free.get(keyOf(name, boundParent, givenJoints.has(node)))?.pop();
      if (place === undefined) continue;
      places[node] = place;
      taken[place] = 1;
    }
  };

  // A name that each model has once leaves no doubt, and anchors the rest.
  const [ownCounts, givenCounts] = [model, source].map(({ nodes }) => {
    const counts = new Map<string, number>();
    for (const { name } of nodes) counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts;
  });
  const byParent = (name: string, parent: number | null) => (parent === null ? null : `${parent} ${plain(name)}`);
  bindBy((name) => (name && ownCounts.get(name) === 1 && givenCounts.get(name) === 1 ? name : null));
  bindBy((name, parent, isJoint) => (parent === null ? null : `${isJoint} ${byParent(name, parent)}`));
  bindBy(byParent);
  bindBy((name, _, isJoint) => (name ? `${isJoint} ${plain(name)}` : null));
  bindBy((name) => plain(name) || null);
  return places;
}
