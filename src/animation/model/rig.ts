import { mat4, quat } from '../../math/index.js';
import type { Quat, QuatLike } from '../../types/index.js';
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import type { Model, ModelMesh, ModelSkin } from './model-types.js';
import { Names } from './names.js';

/** One mesh in one place. Every instance of a model has the same parts. */
export interface DrawnMesh {
  readonly index: number;
  readonly name: string;
  readonly source: ModelMesh;
  readonly node: number;
  readonly skin: number | null;
  /** Its matrix, or the first of its skin's. */
  readonly slot: number;
  /** The matrix that says whether it is mirrored: with a skin, that of the joint which has most of its weight. */
  readonly leadSlot: number;
  /** Where its morph weights begin in a pose's values. */
  readonly weightsAt: number;
}

/**
 * A model laid out flat for posing. A pose's values are each node's local transform, then the morph weights. A slot is
 * a matrix that vertices are multiplied by: a node's world matrix, times an inverse bind matrix or an instance's.
 */
export class Rig {
  readonly model: Model;
  /** A node, then its parent, for each node, parents first. */
  readonly steps: Int32Array;
  readonly rest: Float64Array;
  /** Where each node's morph weights begin in a pose's values. */
  readonly weightsAt: Int32Array;
  readonly drawnMeshes: DrawnMesh[] = [];
  /** The first slot of each skin. */
  readonly skinSlots: number[];
  readonly slotNodes: Int32Array;
  readonly slotOffsets: Float32Array;
  readonly clipNames: Names;
  readonly nodeNames: Names;
  readonly #partNames: Names;
  readonly skinNames: Names;
  /** For each node, the nearest joint at or above it, or −1. */
  readonly nearestJoints: Int32Array;

  constructor(model: Model, order: Int32Array) {
    const { nodes, skins, clips } = model;
    this.model = model;
    this.steps = new Int32Array(order.length * 2);
    this.nearestJoints = new Int32Array(nodes.length);
    const joints = new Set(skins.flatMap((skin) => skin.joints));
    order.forEach((node, step) => {
      const { parent } = nodes[node];
      this.steps[step * 2] = node;
      this.steps[step * 2 + 1] = parent;
      this.nearestJoints[node] = joints.has(node) ? node : parent < 0 ? -1 : this.nearestJoints[parent];
    });

    let length = nodes.length * LOCAL_SIZE;
    this.weightsAt = Int32Array.from(nodes, ({ weights }) => {
      length += weights.length;
      return length - weights.length;
    });
    this.rest = restPose(model, this.weightsAt, length);

    const slots = new Slots();
    this.skinSlots = skins.map((skin) => slots.addSkin(skin));
    this.#layOutParts(slots);
    this.slotNodes = Int32Array.from(slots.nodes);
    this.slotOffsets = slots.joinOffsets();

    this.clipNames = new Names('clip', clips);
    this.nodeNames = new Names('joint or node', nodes, joints);
    this.#partNames = new Names('mesh', this.drawnMeshes);
    this.skinNames = new Names('skin', skins);
  }

  /** The part of an index, or all whose node or source has a name. There is at least one. */
  findParts(caller: string, key: string | number): DrawnMesh[] {
    const named = this.drawnMeshes.filter(({ name, source }) => key !== '' && (name === key || source.name === key));
    return named.length > 0 ? named : [this.drawnMeshes[this.#partNames.find(caller, key)]];
  }

  #layOutParts(slots: Slots): void {
    const { nodes, meshes } = this.model;
    const leadJoints = meshes.map(findLeadJoint);
    const identity = new Float32Array(mat4.identity());
    nodes.forEach(({ name, meshes: drawn, skin: nodeSkin, instances }, node) => {
      const rigid = drawn.some((mesh) => nodeSkin === null || leadJoints[mesh] < 0);
      const firstCopy = rigid ? slots.addCopies(node, instances ?? identity) : -1;
      for (let copy = 0; copy < (instances ? instances.length / 16 : 1); copy++) {
        for (const mesh of drawn) {
          const source = meshes[mesh];
          const skin = leadJoints[mesh] < 0 ? null : nodeSkin;
          const slot = skin === null ? firstCopy + copy : this.skinSlots[skin];
          const leadSlot = skin === null ? slot : slot + leadJoints[mesh];
          const [index, weightsAt] = [this.drawnMeshes.length, this.weightsAt[node]];
          this.drawnMeshes.push({ index, name: name || source.name, source, node, skin, slot, leadSlot, weightsAt });
        }
      }
    });
  }
}

class Slots {
  readonly nodes: number[] = [];
  readonly #offsets: Float32Array[] = [];

  addSkin({ joints, inverseBindMatrices }: ModelSkin): number {
    for (const node of joints) this.nodes.push(node);
    this.#offsets.push(inverseBindMatrices);
    return this.nodes.length - joints.length;
  }

  addCopies(node: number, matrices: Float32Array): number {
    for (let at = 0; at < matrices.length; at += 16) this.nodes.push(node);
    this.#offsets.push(matrices);
    return this.nodes.length - matrices.length / 16;
  }

  joinOffsets(): Float32Array {
    const joined = new Float32Array(this.nodes.length * 16);
    let at = 0;
    for (const offsets of this.#offsets) {
      joined.set(offsets, at);
      at += offsets.length;
    }
    return joined;
  }
}

/** −1 for a mesh that has no joints. */
function findLeadJoint({ attributes: { joints, weights } }: ModelMesh): number {
  if (!joints || !weights) return -1;
  const totals = new Float64Array(joints.reduce((a, b) => Math.max(a, b), 0) + 1);
  for (let at = 0; at < joints.length; at++) totals[joints[at]] += weights[at];
  return totals.reduce((lead, total, joint) => (total > totals[lead] ? joint : lead), 0);
}

function restPose({ nodes }: Model, weightsAt: Int32Array, length: number): Float64Array {
  const rest = new Float64Array(length);
  nodes.forEach((node, index) => {
    const at = index * LOCAL_SIZE;
    rest.set(node.translation, at + TRANSLATION);
    rest.set(unitRotation(node.rotation), at + ROTATION);
    rest.set(node.scale, at + SCALE);
    if (node.matrix) rest.set(mat4.decompose(node.matrix).shear, at + SHEAR);
    rest.set(node.weights, weightsAt[index]);
  });
  return rest;
}

/** Files hold rounded and quantized rotations, and now and then four zeros, which stand for no turn. */
export function unitRotation(q: QuatLike): Quat {
  return q[0] === 0 && q[1] === 0 && q[2] === 0 && q[3] === 0 ? quat.identity() : quat.normalize(q);
}
