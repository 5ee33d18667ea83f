import { extensionsOf, type Gltf } from '../json.js';

/** Where each node hangs, and whether the default scene draws it. */
export interface Scene {
  readonly parents: Int32Array;
  readonly drawn: Uint8Array;
}

/** Reads the tree of nodes with loops, where glTF-Transform would lose the nodes of a cycle and recurse down a chain. */
export function readScene({ nodes, scenes, scene = 0 }: Gltf): Scene {
  const parents = new Int32Array(nodes.length).fill(-1);
  for (const [parent, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents[child] >= 0 && parents[child] !== parent) {
        throw new Error(
          `nodes[${child}] has two parents, ${parents[child]} and ${parent}, but nodes must form a tree, with no cycle`,
        );
      }
      parents[child] = parent;
    }
  }

  const roots = [...parents.keys()].filter((node) => parents[node] < 0);
  const reach = (starts: number[], enters: (node: number) => boolean): Uint8Array => {
    const reached = new Uint8Array(nodes.length);
    const pending = [...starts];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (reached[node] || !enters(node)) continue;
      reached[node] = 1;
      for (const child of nodes[node].children ?? []) pending.push(child);
    }
    return reached;
  };
  let stray = reach(roots, () => true).indexOf(0);
  if (stray >= 0) {
    // It may only hang from the cycle; this many steps up end inside it.
    for (let step = 0; step < nodes.length; step++) stray = parents[stray];
    throw new Error(`the nodes form a cycle: nodes[${stray}] is its own ancestor`);
  }

  const isVisible = (node: number) => extensionsOf(nodes[node]).KHR_node_visibility?.visible !== false;
  return { parents, drawn: reach(scenes.length > 0 ? (scenes[scene].nodes ?? []) : roots, isVisible) };
}
