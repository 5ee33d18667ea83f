import type { HumanoidBone, HumanoidBones } from '../animation/humanoid/index.js';
import type { Model, ModelInstance } from '../animation/index.js';
import { recordOf } from '../animation/model/create.js';
import { transformPoints } from '../batch/index.js';
import { vec3, vec4 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Camera } from './camera.js';
import { fromHex } from './color.js';
import type { Color, Shape } from './shape.js';
import { Strokes } from './strokes.js';

const MIDDLE = /* @__PURE__ */ fromHex(0xf5f0dc);
const LEFT = /* @__PURE__ */ fromHex(0x22d3ee);
const RIGHT = /* @__PURE__ */ fromHex(0xff922b);
const OUTLINE = /* @__PURE__ */ fromHex(0x101318);

/**
 * The joints that are drawn of a model, and the bones between them: those of its skins, or with no skin all its nodes.
 * A humanoid's sides have two colours, and its root and controls are left out, since they stay behind when it walks.
 */
export class Skeleton {
  /** Two joints a bone, by their places in the list of joints: the child, then its parent. */
  readonly bones: number[] = [];
  readonly #nodes: number[] = [];
  readonly #colors: Color[] = [];

  constructor(model: Model, humanoid?: HumanoidBones) {
    const roles = new Map(Object.entries(humanoid ?? {}).map(([bone, node]) => [node, bone]));
    const skinned = new Set(model.skins.flatMap(({ joints }) => joints));
    // For each node, the nearest joint at or above it.
    const nearest = new Int32Array(model.nodes.length);
    const loose: [joint: number, role: string][] = [];
    for (const node of recordOf('Skeleton', model).order) {
      const above = nearest[model.nodes[node].parent] ?? -1;
      const role = roles.get(node);
      const isJoint = role !== undefined || ((skinned.has(node) || skinned.size === 0) && (above >= 0 || !humanoid));
      nearest[node] = isJoint ? this.#nodes.push(node) - 1 : above;
      if (!isJoint) continue;
      this.#colors.push(role === undefined ? (this.#colors[above] ?? MIDDLE) : colorOf(role));
      if (above >= 0) this.bones.push(nearest[node], above);
      else if (role !== undefined && role !== 'hips') loose.push([nearest[node], role]);
    }
    // In a rig made for inverse kinematics, hands and feet hang from the root.
    for (const [joint, role] of loose) {
      const limb = role.replace('Hand', 'LowerArm').replace('Foot', 'LowerLeg');
      this.bones.push(joint, nearest[humanoid?.[limb === role ? 'hips' : (limb as HumanoidBone)] as number]);
    }
  }

  places(instance: ModelInstance): Vec3[] {
    return this.#nodes.map((node) => vec3.load(instance.worldMatrix(node), 12));
  }

  /** Outlined strokes, which show through the meshes. */
  shapes(places: Float64Array, camera: Camera): Shape[] {
    const projected = transformPoints(camera.toSamples, places);
    // No mesh has a depth above 1, so each layer lies over the meshes and the layer before.
    const [under, samples] = [1, 2].map((layer) =>
      projected.map((value, at) => (at % 3 === 2 ? value + layer : value)),
    );
    const inColor = (joint: number, out: Color) => vec4.copy(this.#colors[joint], out);
    const inOutline = (_: number, out: Color) => vec4.copy(OUTLINE, out);
    return [
      new Strokes({ samples: under, elements: this.bones, ends: 2, width: 4, colorOf: inOutline }),
      new Strokes({ samples, elements: this.bones, ends: 2, width: 2, colorOf: inColor }),
      new Strokes({ samples, elements: [...this.#nodes.keys()], ends: 1, width: 3.5, colorOf: inColor }),
    ];
  }
}

function colorOf(role: string): Color {
  return role.startsWith('left') ? LEFT : role.startsWith('right') ? RIGHT : MIDDLE;
}
