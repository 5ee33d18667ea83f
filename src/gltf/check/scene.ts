import { type Faults, invalid } from '../faults.js';
import { extensionsOf, type Gltf } from '../json.js';
import type { FileClip } from './channels.js';

/** Where each node hangs, and what the default scene does with it. */
export interface Scene {
  readonly parents: Int32Array;
  /** Whether the scene holds it. */
  readonly held: Uint8Array;
  /** Whether the scene shows it, at rest or in some clip. */
  readonly drawn: Uint8Array;
}

export function isHidden(node: Gltf['nodes'][number]): boolean {
  return extensionsOf(node).KHR_node_visibility?.visible === false;
}

/** Reads the tree of nodes with loops, where glTF-Transform would lose the nodes of a cycle and recurse down a chain. */
export function readScene(json: Gltf, clips: readonly FileClip[], faults: Faults): Scene {
  const { nodes, scenes, scene = 0 } = json;
  const parents = readParents(json, faults);
  const starts = scenes.length > 0 ? (scenes[scene].nodes ?? []) : [...parents.keys()].filter((at) => parents[at] < 0);
  const reach = (enters: (node: number) => boolean): Uint8Array => {
    const reached = new Uint8Array(nodes.length);
    const pending = [...starts];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (reached[node] || !enters(node)) continue;
      reached[node] = 1;
      for (const child of nodes[node].children ?? []) pending.push(child);
    }
    return reached;
  };
  const showings = clips.flatMap(({ channels }) => channels.filter(({ property }) => property === 'visibility'));
  const keyed = new Set(showings.map(({ node }) => node));
  return { parents, held: reach(() => true), drawn: reach((node) => !isHidden(nodes[node]) || keyed.has(node)) };
}

/** A node with two parents keeps the first. A cycle is refused. */
function readParents({ nodes }: Gltf, faults: Faults): Int32Array {
  const parents = new Int32Array(nodes.length).fill(-1);
  const links = new Int32Array(nodes.length);
  for (const [parent, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      links[child]++;
      if (parents[child] < 0) parents[child] = parent;
      if (parents[child] === parent) continue;
      faults.hold(`place of node ${child}`, () => {
        const both = `${parents[child]} and ${parent}`;
        throw invalid(`nodes[${child}] has two parents, ${both}, but nodes must form a tree, with no cycle`);
      });
    }
  }

  // Taking away each node that no link leads to leaves the cycles, and what hangs from them.
  const free = [...links.keys()].filter((node) => links[node] === 0);
  for (const node of free) {
    for (const child of nodes[node].children ?? []) if (--links[child] === 0) free.push(child);
  }
  if (free.length === nodes.length) return parents;
  const left = [...links.keys()].filter((node) => links[node] > 0);
  for (const node of left) faults.raise(`place of node ${node}`);
  // It may only hang from the cycle; this many steps up end inside it.
  let stray = left[0];
  for (let step = 0; step < nodes.length; step++) stray = parents[stray];
  throw invalid(`the nodes form a cycle: nodes[${stray}] is its own ancestor`);
}

/** Why the scene draws nothing, at rest or in any clip. `sizes` says how many elements each of the file's meshes has. */
export function explainEmptiness(json: Gltf, scene: Scene, sizes: readonly number[]): string | undefined {
  const { nodes, scenes, meshes } = json;
  const holders = [...nodes.keys()].filter((node) => sizes[nodes[node].mesh ?? -1] > 0);
  const shown = holders.filter((node) => scene.drawn[node]);
  if (shown.length > 0) return undefined;
  if (meshes.length === 0) return `the file has no mesh${json.animations.length > 0 ? ', only clips' : ''}`;
  if (!sizes.some((size) => size > 0)) return "the file's meshes have no triangle, line or point";
  if (holders.length === 0) return 'the file has meshes, but no node of a scene draws them';
  if (holders.some((node) => scene.held[node]))
    return "KHR_node_visibility hides the scene's meshes, and no clip shows them";
  const others = scenes.length > 1 ? `; the other ${scenes.length > 2 ? 'scenes are' : 'scene is'} not read` : '';
  return `the default scene, number ${json.scene ?? 0}, holds none of the nodes that have meshes${others}`;
}
