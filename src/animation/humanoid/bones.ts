export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

export const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'] as const;
export type Finger = (typeof FINGERS)[number];

/** One of VRM 1.0's 55 names for the bones of a humanoid. */
export type HumanoidBone =
  | 'hips'
  | 'spine'
  | 'chest'
  | 'upperChest'
  | 'neck'
  | 'head'
  | 'jaw'
  | `${'left' | 'right'}${
      | 'Eye'
      | 'Shoulder'
      | 'UpperArm'
      | 'LowerArm'
      | 'Hand'
      | 'UpperLeg'
      | 'LowerLeg'
      | 'Foot'
      | 'Toes'
      | `Thumb${'Metacarpal' | 'Proximal' | 'Distal'}`
      | `${'Index' | 'Middle' | 'Ring' | 'Little'}${'Proximal' | 'Intermediate' | 'Distal'}`}`;

/** A node's index under each name that a rig has. Every humanoid has hips, a head, arms and legs. */
export type HumanoidBones = Readonly<
  Partial<Record<HumanoidBone, number>> &
    Record<'hips' | 'head' | `${'left' | 'right'}${'UpperArm' | 'LowerArm' | 'UpperLeg' | 'LowerLeg' | 'Foot'}`, number>
>;

/** Bones as the caller knows them to be: a joint's name or index, or `null` for a bone that is to be left out. */
export type BoneOverrides = Readonly<Partial<Record<HumanoidBone, string | number | null>>>;

/** A map that is still being filled. */
export type SomeBones = Partial<Record<HumanoidBone, number>>;

/** A finger's three bones, from the palm outward. */
export function fingerBones(side: Side, finger: Finger): HumanoidBone[] {
  const parts = finger === 'Thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return parts.map((part) => `${side}${finger}${part}` as HumanoidBone);
}

/** Every name, in the order in which a map lists them. */
export function allBones(): HumanoidBone[] {
  const limbs = ['Eye', 'Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const;
  return [
    ...(['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'] as const),
    ...SIDES.flatMap((side) => limbs.map((part) => `${side}${part}` as const)),
    ...SIDES.flatMap((side) => FINGERS.flatMap((finger) => fingerBones(side, finger))),
  ];
}

/** The bones that a humanoid cannot do without, and that `bones` lacks. */
export function missingBones(bones: SomeBones): HumanoidBone[] {
  return allBones().filter((bone) => /^(hips|head)$|(Arm|Leg|Foot)$/.test(bone) && bones[bone] === undefined);
}
