// A humanoid's bones, as the page lists and names them.
import type { Model } from 'trihedron/animation';
import type { HumanoidBone } from 'trihedron/retarget';

export type Bones = Readonly<Partial<Record<HumanoidBone, number>>>;

const sided = (parts: readonly string[]): HumanoidBone[] =>
  ['left', 'right'].flatMap((side) => parts.map((part) => `${side}${part}` as HumanoidBone));

export const mainBones: readonly HumanoidBone[] = [
  ...(['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'] as const),
  ...sided(['Shoulder', 'UpperArm', 'LowerArm', 'Hand']),
  ...sided(['UpperLeg', 'LowerLeg', 'Foot', 'Toes']),
];

export const smallBones: readonly HumanoidBone[] = [
  ...sided([
    ...['ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'],
    ...['Index', 'Middle', 'Ring', 'Little'].flatMap((finger) =>
      ['Proximal', 'Intermediate', 'Distal'].map((part) => finger + part),
    ),
  ]),
  ...sided(['Eye']),
  'jaw',
];

/** `leftUpperArm` is "left upper arm". */
export const boneWords = (bone: HumanoidBone): string => bone.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const boneTitle = (bone: HumanoidBone): string =>
  boneWords(bone).replace(/^./, (letter) => letter.toUpperCase());

/** The colour of a bone in the picture and in the table. */
export const boneInk = (bone: HumanoidBone): 'x' | 'y' | 'z' =>
  bone.startsWith('left') ? 'z' : bone.startsWith('right') ? 'x' : 'y';

export const nodeName = ({ nodes }: Model, node: number): string => nodes[node].name || `Node ${node}`;

/** The nodes above one, nearest first. */
export function ancestorsOf({ nodes }: Model, node: number): number[] {
  const found = [];
  for (let above = nodes[node].parent; above >= 0; above = nodes[above].parent) found.push(above);
  return found;
}
