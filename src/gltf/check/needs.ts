import type { ClipParts, MeshParts, NodeParts, SkinParts } from '../../animation/model/model-types.js';
import type { Faults } from '../faults.js';
import type { Gltf } from '../json.js';
import type { Scene } from './scene.js';

/** For each skin, the places among its joints of those that move a drawn vertex. */
export function findUsedJoints(
  skinCount: number,
  nodes: readonly NodeParts[],
  meshes: readonly MeshParts[],
): Set<number>[] {
  const used = Array.from({ length: skinCount }, () => new Set<number>());
  const known = new Map<number, Set<number>>();
  for (const { skin, meshes: drawn = [] } of nodes) {
    if (skin == null) continue;
    for (const mesh of drawn) {
      const joints = known.get(mesh) ?? jointsWithWeight(meshes[mesh]);
      known.set(mesh, joints);
      for (const joint of joints) used[skin].add(joint);
    }
  }
  return used;
}

function jointsWithWeight({ attributes: { positions, joints = [], weights = [] } }: MeshParts): Set<number> {
  const found = new Set<number>();
  const influences = (3 * joints.length) / positions.length;
  for (let first = 0; first < joints.length; first += influences) {
    let hasWeight = false;
    for (let at = first; at < first + influences; at++) {
      if (weights[at] === 0) continue;
      found.add(joints[at]);
      hasWeight = true;
    }
    // A vertex with no weight at all follows its first joint.
    if (!hasWeight) found.add(joints[first]);
  }
  return found;
}

interface Parts {
  readonly nodes: readonly NodeParts[];
  readonly meshes: readonly MeshParts[];
  readonly skins: readonly SkinParts[];
  readonly clips: readonly ClipParts[];
}

/** Raises any fault that is held in a part on which the place of a drawn vertex depends. */
export function raiseNeededFaults(json: Gltf, scene: Scene, parts: Parts, faults: Faults): void {
  if (!faults.holdsAny) return;
  const { nodes, meshes, skins, clips } = parts;
  const placed = new Uint8Array(nodes.length);
  const needPlace = (start: number): void => {
    for (let node = start; node >= 0 && !placed[node]; node = scene.parents[node]) {
      placed[node] = 1;
      faults.raise(`place of node ${node}`);
    }
  };
  const needTargets = (node: number, weights: ArrayLike<number>): void => {
    const count = nodes[node].weights?.length ?? 0;
    for (let at = 0; at < weights.length; at++) {
      if (weights[at] !== 0) faults.raise(`target ${at % count} of mesh ${json.nodes[node].mesh as number}`);
    }
  };

  for (const [index, { skin, meshes: drawn = [], weights = [] }] of nodes.entries()) {
    if (!scene.drawn[index]) continue;
    faults.raise(`node ${index}`);
    const { mesh } = json.nodes[index];
    if (mesh === undefined) continue;
    faults.raise(`mesh ${mesh}`);
    if (skin != null) {
      faults.raise(`skin ${skin}`);
      faults.raise(`influences of mesh ${mesh}`);
    }
    if (drawn.some((part) => skin == null || !meshes[part].attributes.joints)) needPlace(index);
    needTargets(index, weights);
  }
  for (const [skin, used] of findUsedJoints(skins.length, nodes, meshes).entries()) {
    for (const joint of used) needPlace(skins[skin].joints[joint] ?? -1);
  }
  for (const { channels } of clips) {
    for (const { node, path, values } of channels) if (path === 'weights') needTargets(node, values);
  }
}
