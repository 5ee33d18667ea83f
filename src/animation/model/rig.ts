import { mat4, quat } from '../../math/index.js';
import type { Quat, QuatLike } from '../../types/index.js';
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import { aliasesOf } from './aliases.js';
import { recordOf } from './create.js';
import type { Model, ModelMesh } from './model-types.js';
import { Names } from './names.js';
import { Palette } from './palette.js';
import { Tree } from './tree.js';

/** One mesh where one node draws it. Every instance of a model has the same. */
export interface DrawnMesh {
  readonly index: number;
  readonly name: string;
  readonly source: ModelMesh;
  readonly node: number;
  readonly skin: number | null;
  /** Its entry in the palette, or the first of its skin's. */
  readonly entry: number;
  /** The entry that says whether it is mirrored: with a skin, that of the joint which has most of its weight. */
  readonly leadEntry: number;
  /** Where its morph weights begin in a pose's values. */
  readonly weightsAt: number;
  /** The nearest node at or above it that may be hidden, or −1. */
  readonly hider: number;
  /** What tangents are derived from: they serve the normal map, so the coordinates that it is read by. */
  readonly tangentUvs: Float32Array | undefined;
}

/**
 * A model laid out flat for posing. A pose's values are each node's local transform, then the morph weights, and last a
 * number for each node that may be hidden: it is shown from a half up.
 */
export class Rig {
  readonly model: Model;
  readonly tree: Tree;
  readonly rest: Float64Array;
  /** How many of a pose's values are local transforms. */
  readonly localsLength: number;
  /** Where each node's morph weights begin in a pose's values. */
  readonly weightsAt: Int32Array;
  /** Where a pose's values say whether each node is shown, or −1 if it always is. */
  readonly shownAt: Int32Array;
  /** For each node, the nearest at or above it that may be hidden, or −1. */
  readonly hiders: Int32Array;
  readonly mayHide: boolean;
  /** For each node, the nearest joint at or above it, or −1. */
  readonly nearestJoints: Int32Array;
  readonly palette: Palette;
  readonly drawnMeshes: DrawnMesh[] = [];
  readonly clipNames: Names;
  readonly nodeNames: Names;
  readonly skinNames: Names;
  readonly #meshNames: Names;
  #namedMeshes: Map<string | number, DrawnMesh[]> | undefined;

  constructor(model: Model, order: Int32Array) {
    const { nodes, skins, clips } = model;
    const joints = new Set(skins.flatMap((skin) => skin.joints));
    const switched = new Set(clips.flatMap(({ visibility = [] }) => visibility.map(({ node }) => node)));
    this.model = model;
    this.tree = new Tree(nodes, order, joints);
    this.nearestJoints = this.tree.findNearest((node) => joints.has(node));

    let length = nodes.length * LOCAL_SIZE;
    this.localsLength = length;
    this.weightsAt = Int32Array.from(nodes, ({ weights }) => {
      length += weights.length;
      return length - weights.length;
    });
    this.shownAt = Int32Array.from(nodes, ({ hidden }, node) => (hidden || switched.has(node) ? length++ : -1));
    this.hiders = this.tree.findNearest((node) => this.shownAt[node] >= 0);
    this.mayHide = this.shownAt.some((at) => at >= 0);
    this.rest = restPose(model, this.weightsAt, this.shownAt, length);

    this.palette = new Palette(skins);
    this.#layOutMeshes();
    this.clipNames = new Names('clip', clips);
    this.nodeNames = new Names('joint or node', nodes, joints);
    this.nodeNames.aliases = aliasesOf(model);
    this.skinNames = new Names('skin', skins);
    this.#meshNames = new Names('mesh', this.drawnMeshes);
  }

  /** The drawn mesh of an index, or all whose node or source has a name. There is at least one. */
  findMeshes(caller: string, key: string | number): readonly DrawnMesh[] {
    this.#namedMeshes ??= groupByName(this.drawnMeshes, this.nodeNames.aliases);
    const found = this.#namedMeshes.get(key);
    if (found) return found;
    const alone = [this.drawnMeshes[this.#meshNames.find(caller, key)]];
    this.#namedMeshes.set(key, alone);
    return alone;
  }

  /** Those that are hidden at rest come last, so that the others have the indices which they would have alone. */
  #layOutMeshes(): void {
    const { nodes, meshes, materials } = this.model;
    const { palette, drawnMeshes } = this;
    const leadJoints = meshes.map(findLeadJoint);
    const hiddenBy = this.tree.findNearest((node) => nodes[node].hidden === true);
    const shownFirst = [...nodes.keys()].sort((a, b) => Number(hiddenBy[a] >= 0) - Number(hiddenBy[b] >= 0));
    for (const node of shownFirst) {
      const { name, meshes: drawn, skin: nodeSkin, instances } = nodes[node];
      const rigid = drawn.some((mesh) => nodeSkin === null || leadJoints[mesh] < 0);
      const firstCopy = rigid ? palette.addCopies(node, instances) : -1;
      for (let copy = 0; copy < (instances ? instances.length / 16 : 1); copy++) {
        for (const mesh of drawn) {
          const source = meshes[mesh];
          const skin = leadJoints[mesh] < 0 ? null : nodeSkin;
          const entry = skin === null ? firstCopy + copy : palette.skinEntries[skin];
          const leadEntry = skin === null ? entry : entry + leadJoints[mesh];
          const [index, weightsAt, hider] = [drawnMeshes.length, this.weightsAt[node], this.hiders[node]];
          const { uvs = [] } = source.attributes;
          const tangentUvs = uvs[materials[source.material ?? -1]?.normalTexture?.uvSet ?? 0] ?? uvs[0];
          drawnMeshes.push({
            index,
            name: name || source.name,
            source,
            node,
            skin,
            entry,
            leadEntry,
            weightsAt,
            hider,
            tangentUvs,
          });
        }
      }
    }
  }
}

const rigs = /* @__PURE__ */ new WeakMap<Model, Rig>();

/** A model's rig. It throws for anything but a model. */
export function rigOf(caller: string, model: Model): Rig {
  let rig = rigs.get(model);
  if (!rig) {
    rig = new Rig(model, recordOf(caller, model).order);
    rigs.set(model, rig);
  }
  return rig;
}

function groupByName(meshes: readonly DrawnMesh[], aliases: Names['aliases']): Map<string | number, DrawnMesh[]> {
  const groups = new Map<string | number, DrawnMesh[]>();
  const nodeAliases = new Map([...(aliases ?? [])].map(([name, node]) => [node, name]));
  for (const mesh of meshes) {
    for (const name of new Set([mesh.name, mesh.source.name, nodeAliases.get(mesh.node) ?? ''])) {
      if (name !== '' && !groups.get(name)?.push(mesh)) groups.set(name, [mesh]);
    }
  }
  return groups;
}

/** −1 for a mesh that has no joints. */
function findLeadJoint({ attributes: { joints, weights } }: ModelMesh): number {
  if (!joints || !weights) return -1;
  const totals = new Float64Array(joints.reduce((a, b) => Math.max(a, b), 0) + 1);
  for (let at = 0; at < joints.length; at++) totals[joints[at]] += weights[at];
  return totals.reduce((lead, total, joint) => (total > totals[lead] ? joint : lead), 0);
}

function restPose({ nodes }: Model, weightsAt: Int32Array, shownAt: Int32Array, length: number): Float64Array {
  const rest = new Float64Array(length);
  nodes.forEach((node, index) => {
    const at = index * LOCAL_SIZE;
    rest.set(node.translation, at + TRANSLATION);
    rest.set(unitRotation(node.rotation), at + ROTATION);
    rest.set(node.scale, at + SCALE);
    if (node.matrix) rest.set(mat4.decompose(node.matrix).shear, at + SHEAR);
    rest.set(node.weights, weightsAt[index]);
    if (shownAt[index] >= 0) rest[shownAt[index]] = node.hidden ? 0 : 1;
  });
  return rest;
}

/** Files hold rounded and quantized rotations, and now and then four zeros, which stand for no turn. */
export function unitRotation(q: QuatLike): Quat {
  return q[0] === 0 && q[1] === 0 && q[2] === 0 && q[3] === 0 ? quat.identity() : quat.normalize(q);
}
