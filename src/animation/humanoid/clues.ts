import { vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import type { ClipChannel, Model } from '../model/model-types.js';
import { FINGERS, SIDES, type SomeBones } from './bones.js';
import { type Label, type Role, readLabels } from './labels.js';
import { findFlesh, type Stance, Tree } from './skeleton.js';

/** All that a model tells of its skeleton, whatever its pose. */
export interface Clues {
  /** The hierarchy as a body has it, which is the model's own unless limbs were found loose. */
  readonly tree: Tree;
  readonly labels: readonly Label[];
  /** The middle of the vertices that each node moves, in its own space. */
  readonly flesh: readonly (Vec3 | null)[];
  /** Whether a node, or one below it, moves a vertex. All do in a model that has none. */
  readonly matters: readonly boolean[];
  /** Whether a node is only a thing that a joint holds, such as a sword. */
  readonly isProp: readonly boolean[];
  /** The nodes that some clip has keys for. */
  readonly keyed: ReadonlySet<number>;
}

export function gatherClues(model: Model, rest: Stance, given: SomeBones): Clues {
  const { nodes, skins, clips } = model;
  const labels = readLabels(nodes.map(({ name }) => name));
  for (const [bone, node] of Object.entries(given)) {
    const side = SIDES.find((prefix) => bone.startsWith(prefix)) ?? null;
    const part = side ? bone.slice(side.length) : { hips: 'Hips', neck: 'Neck', head: 'Head' }[bone];
    if (part)
      labels[node] = { role: FINGERS.find((name) => part.startsWith(name)) ?? (part as Role), side, isGiven: true };
  }

  const own = new Tree(nodes.map(({ parent }) => parent));
  const flesh = findFlesh(model);
  const joints = new Set(skins.flatMap((skin) => skin.joints));
  const isProp = nodes.map(({ meshes }, node) => {
    return joints.size > 0 && meshes.length > 0 && !joints.has(node) && own.children[node].length === 0;
  });
  const findMatters = ({ order, parents }: Tree): boolean[] => {
    const matters = flesh.map((middle) => middle !== null);
    for (const node of order.toReversed()) if (matters[node] && parents[node] >= 0) matters[parents[node]] = true;
    return model.meshes.length > 0 ? matters : matters.fill(true);
  };
  const tree = attachLooseLimbs(own, labels, findMatters(own), rest);
  const keyed = new Set(clips.flatMap(({ channels }) => channels.map(({ node }) => node)));
  return { tree, labels, flesh, matters: findMatters(tree), isProp, keyed };
}

/** What each part of a body hangs from, the likeliest first. */
const HANGS_FROM: readonly (readonly [Role, ...Role[]])[] = [
  ['UpperLeg', 'Hips', 'Spine'],
  ['Shoulder', 'Spine', 'Neck', 'Hips'],
  ['UpperArm', 'Shoulder', 'Spine', 'Neck', 'Hips'],
  ['Foot', 'LowerLeg', 'Leg'],
  ['Hand', 'LowerArm', 'Arm'],
  ['Head', 'Neck', 'Spine'],
  ...FINGERS.map((finger) => [finger, 'Hand'] as const),
];

/**
 * Exporters drop the constraints that hold a rig together, and leave feet under the root, or each limb under its own
 * controls. Such a part is put under the nearest bone that is named as its parent would be.
 */
function attachLooseLimbs(own: Tree, labels: readonly Label[], matters: readonly boolean[], { points }: Stance): Tree {
  let tree = own;
  for (const [role, ...parentRoles] of HANGS_FROM) {
    for (const side of role === 'Head' ? [null] : SIDES) {
      const named = (wanted: Role): number[] => {
        return own.order.filter(
          (node) => matters[node] && labels[node].role === wanted && (labels[node].side ?? side) === side,
        );
      };
      const parts = named(role).filter((node) => labels[node].side === side);
      const holders = parentRoles.map(named);
      const part = parts[0];
      if (part === undefined) continue;
      if (holders.flat().some((holder) => parts.some((node) => tree.holds(holder, node)))) continue;

      // To the middle of a bone, where another of its kind follows it.
      const distance = (node: number): number => {
        const next = own.children[node].find((child) => labels[child].role === labels[node].role) ?? node;
        return vec3.distance(vec3.lerp(points[node], points[next], 0.5), points[part]);
      };
      const nearest = holders.find((list) => list.length > 0)?.sort((a, b) => distance(a) - distance(b))[0];
      if (nearest === undefined || tree.holds(part, nearest)) continue;
      // Thighs beside the spine, under a node that is near them, are not loose: that node is the hips.
      const fork = tree.fork([part, nearest]);
      if (role === 'UpperLeg' && fork >= 0 && distance(fork) < 3 * distance(nearest)) continue;
      tree = new Tree(tree.parents.with(part, nearest));
    }
  }
  return tree;
}

/** Whether a channel's value changes by more than an exporter's rounding. */
export function changes({ times, values, interpolation }: ClipChannel): boolean {
  const stride = values.length / times.length;
  const size = interpolation === 'cubic' ? stride / 3 : stride;
  const first = interpolation === 'cubic' ? size : 0;
  let largest = 0;
  let gap = 0;
  for (let key = first; key < values.length; key += stride) {
    for (let index = 0; index < size; index++) {
      largest = Math.max(largest, Math.abs(values[key + index]));
      gap = Math.max(gap, Math.abs(values[key + index] - values[first + index]));
    }
  }
  return gap > 1e-5 * largest;
}
