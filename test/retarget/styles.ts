import { vec3 } from 'trihedron';

// Skeletons in the manner of the common tools: their names, their hierarchies, and the bones that are no part of a body.

const letter = (side) => side[0].toUpperCase();
const word = (side) => letter(side) + side.slice(1);
const between = (a, b, share) => vec3.lerp(a.point, b.point, share);
const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'];

export const mixamo = {
  hips: 'mixamorig:Hips',
  spine: ['mixamorig:Spine', 'mixamorig:Spine1', 'mixamorig:Spine2'],
  neck: ['mixamorig:Neck'],
  head: 'mixamorig:Head',
  top: 'mixamorig:HeadTop_End',
  collar: 'Shoulder',
  arm: ['Arm', 'ForeArm', 'Hand'],
  leg: ['UpLeg', 'Leg', 'Foot', 'ToeBase', 'Toe_End'],
  finger: (index, at) => `Hand${FINGERS[index]}${at + 1}`,
  side: (name, side) => `mixamorig:${word(side)}${name}`,
};

export const unreal = {
  root: 'root',
  hips: 'pelvis',
  spine: [1, 2, 3, 4, 5].map((at) => `spine_0${at}`),
  neck: ['neck_01', 'neck_02'],
  head: 'head',
  collar: 'clavicle',
  arm: ['upperarm', 'lowerarm', 'hand'],
  leg: ['thigh', 'calf', 'foot', 'ball'],
  palm: (index) => `${FINGERS[index].toLowerCase()}_metacarpal`,
  finger: (index, at) => at < 3 && `${FINGERS[index].toLowerCase()}_0${at + 1}`,
  side: (name, side) => `${name}_${side[0]}`,
  finish(draft) {
    const [root] = draft.joints;
    const [feet, hands] = ['ik_foot_root', 'ik_hand_root'].map((name) => draft.controls(root, [name, [0, 0, 0]]));
    const gun = draft.controls(hands, ['ik_hand_gun', draft.bones.rightHand.point]);
    draft.bothSides((bone, [side]) => {
      draft.controls(feet, [`ik_foot_${side}`, bone('Foot').point]);
      draft.controls(gun, [`ik_hand_${side}`, bone('Hand').point]);
      for (const [from, to] of [
        ['UpperArm', 'LowerArm'],
        ['LowerArm', 'Hand'],
        ['UpperLeg', 'LowerLeg'],
        ['LowerLeg', 'Foot'],
      ]) {
        for (const at of [1, 2])
          draft.add(bone(from).name.replace('_', `_twist_0${at}_`), bone(from), between(bone(from), bone(to), at / 3));
      }
    });
  },
};

/** Rigify's deforming bones, each limb in two pieces, and a head that is named as a spine. */
export const rigify = {
  root: 'root',
  hips: 'DEF-spine',
  spine: ['DEF-spine.001', 'DEF-spine.002', 'DEF-spine.003'],
  neck: ['DEF-spine.004', 'DEF-spine.005'],
  head: 'DEF-spine.006',
  collar: 'shoulder',
  arm: ['upper_arm', 'forearm', 'hand'],
  leg: ['thigh', 'shin', 'foot', 'toe'],
  palm: (index) => `palm.0${index}`,
  finger: (index, at) => at < 3 && `${index ? 'f_' : ''}${FINGERS[index].toLowerCase()}.0${at + 1}`,
  side: (name, side) => `DEF-${name}.${letter(side)}`,
  finish(draft) {
    draft.bothSides((bone, side, sign) => {
      for (const part of ['LowerArm', 'Hand', 'LowerLeg', 'Foot'])
        draft.insert(`${bone(part).parent.name}.001`, bone(part), 0.5);
      draft.add(`DEF-pelvis.${letter(side)}`, draft.bones.hips, draft.bones.hips.point);
      draft.add(
        `DEF-breast.${letter(side)}`,
        bone('Shoulder').parent,
        vec3.add(bone('Shoulder').point, [0.07 * sign, -0.13, 0.02]),
      );
    });
  },
};

/** The same as Blender exports it: the constraints are gone, and each limb hangs from the root. */
export const looseRigify = {
  ...rigify,
  finish(draft) {
    rigify.finish(draft);
    const [root] = draft.joints;
    draft.bothSides((bone, side) => {
      const named = (name) => `${name}.${letter(side)}`;
      draft.controls(
        root,
        ...['UpperLeg', 'LowerLeg', 'Foot'].map((part) => [bone(part).name.replace('DEF', 'ORG'), bone(part).point]),
      );
      const strays = draft.joints.filter(({ name }) => [named('DEF-pelvis'), named('DEF-breast')].includes(name));
      for (const joint of [bone('UpperLeg'), bone('Shoulder'), bone('UpperArm'), ...strays]) joint.parent = root;
    });
  },
};

/** The thighs hang from the spine, and the collarbones from the neck. */
export const biped = {
  hips: 'Bip01 Pelvis',
  spine: ['Bip01 Spine', 'Bip01 Spine1', 'Bip01 Spine2'],
  neck: ['Bip01 Neck'],
  head: 'Bip01 Head',
  top: 'Bip01 HeadNub',
  collar: 'Clavicle',
  arm: ['UpperArm', 'Forearm', 'Hand'],
  leg: ['Thigh', 'Calf', 'Foot', 'Toe0', 'Toe0Nub'],
  finger: (index, at) => `Finger${index}${['', '1', '2', 'Nub'][at]}`,
  side: (name, side) => `Bip01 ${letter(side)} ${name}`,
  finish(draft) {
    const { hips, spine, neck } = draft.bones;
    hips.parent = draft.controls(null, ['Bip01', hips.point]);
    draft.controls(hips.parent, ['Bip01 Footsteps', [0, 0, 0]]);
    draft.bothSides((bone) => {
      [bone('UpperLeg').parent, bone('Shoulder').parent] = [spine, neck];
    });
  },
};

export const daz = {
  hips: 'hip',
  spine: ['abdomenLower', 'abdomenUpper', 'chestLower', 'chestUpper'],
  neck: ['neckLower', 'neckUpper'],
  head: 'head',
  collar: 'Collar',
  arm: ['ShldrBend', 'ForearmBend', 'Hand'],
  leg: ['ThighBend', 'Shin', 'Foot', 'Toe'],
  palm: (index) => `Carpal${index}`,
  finger: (index, at) => at < 3 && `${FINGERS[index].replace('Middle', 'Mid')}${at + 1}`,
  side: (name, side) => side[0] + name,
  finish(draft) {
    const { hips, head } = draft.bones;
    const pelvis = draft.add('pelvis', hips, vec3.add(hips.point, [0, 0.02, 0]));
    draft.add('lowerJaw', head, vec3.add(head.point, [0, 0.01, 0.02]));
    draft.bothSides((bone, [side], sign) => {
      bone('UpperLeg').parent = pelvis;
      for (const part of ['LowerArm', 'Hand', 'LowerLeg'])
        draft.insert(bone(part).parent.name.replace('Bend', 'Twist'), bone(part), 0.45);
      draft.add(`${side}Metatarsals`, bone('Foot'), between(bone('Foot'), bone('Toes'), 0.2));
      draft.add(`${side}Eye`, head, vec3.add(head.point, [0.03 * sign, 0.06, 0.08]));
    });
  },
};

/** Character Creator weighs the twist bones, and not the limbs that hold them. */
export const characterCreator = {
  root: 'CC_Base_BoneRoot',
  hips: 'CC_Base_Hip',
  spine: ['CC_Base_Waist', 'CC_Base_Spine01', 'CC_Base_Spine02'],
  neck: ['CC_Base_NeckTwist01', 'CC_Base_NeckTwist02'],
  head: 'CC_Base_Head',
  collar: 'Clavicle',
  arm: ['Upperarm', 'Forearm', 'Hand'],
  leg: ['Thigh', 'Calf', 'Foot', 'ToeBase'],
  finger: (index, at) => at < 3 && `${FINGERS[index].replace('Middle', 'Mid')}${at + 1}`,
  side: (name, side) => `CC_Base_${letter(side)}_${name}`,
  finish(draft) {
    const pelvis = draft.add('CC_Base_Pelvis', draft.bones.hips, draft.bones.hips.point);
    draft.bothSides((bone, side) => {
      bone('UpperLeg').parent = pelvis;
      for (const [from, to] of [
        ['UpperArm', 'LowerArm'],
        ['LowerArm', 'Hand'],
        ['UpperLeg', 'LowerLeg'],
        ['LowerLeg', 'Foot'],
      ]) {
        bone(from).hasFlesh = false;
        draft.chain(`${bone(from).name}Twist0`, bone(from), bone(from).point, between(bone(from), bone(to), 0.5), 2);
      }
      draft.add(`CC_Base_${letter(side)}_KneeShareBone`, bone('LowerLeg'), bone('LowerLeg').point);
    });
  },
};

/** MMD has a second pair of legs that the animator poses, and that moves no vertex. */
export const mmd = {
  root: '全ての親',
  hips: '腰',
  spine: ['上半身', '上半身２'],
  neck: ['首'],
  head: '頭',
  top: '頭先',
  collar: '肩',
  arm: ['腕', 'ひじ', '手首'],
  leg: ['足D', 'ひざD', '足首D', 'つま先'],
  finger: (index, at) => `${['親', '人', '中', '薬', '小'][index]}指${'１２３先'[at]}`,
  side: (name, side) => (side === 'left' ? '左' : '右') + name,
  finish(draft) {
    const { hips, head } = draft.bones;
    const lower = draft.add('下半身', hips, draft.bones.spine.point);
    draft.insert('センター', hips, 0.7, { hasFlesh: false });
    draft.bothSides((bone, side, sign) => {
      const named = (name) => mmd.side(name, side);
      bone('UpperLeg').parent = lower;
      draft.controls(
        lower,
        [named('足'), bone('UpperLeg').point],
        [named('ひざ'), bone('LowerLeg').point],
        [named('足首'), bone('Foot').point],
      );
      draft.controls(draft.joints[0], [named('足ＩＫ'), bone('Foot').point], [named('つま先ＩＫ'), bone('Toes').point]);
      draft.insert(named('腕捩'), bone('LowerArm'), 0.6);
      draft.insert(named('手捩'), bone('Hand'), 0.6);
      draft.chain(named('髪'), head, vec3.add(head.point, [0.1 * sign, 0.15, -0.05]), [0.16 * sign, 0.4, -0.2], 7);
    });
  },
};

/** Motion capture in the older manner, where a joint is named for its place. */
export const capture = {
  hips: 'Hips',
  spine: ['Chest'],
  neck: [],
  head: 'Head',
  collar: 'Collar',
  arm: ['Shoulder', 'Elbow', 'Wrist'],
  leg: ['Hip', 'Knee', 'Ankle', 'Toe'],
  side: (name, side) => word(side) + name,
};

/** A game's rig whose feet were its IK's goals, and hang from the root. */
export const looseFeet = {
  root: 'Bone',
  hips: 'Body',
  spine: ['Abdomen', 'Torso'],
  neck: ['Neck'],
  head: 'Head',
  arm: ['UpperArm', 'LowerArm', 'Hand'],
  leg: ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'],
  side: (name, side) => `${name}.${letter(side)}`,
  finish(draft) {
    draft.bothSides((bone) => {
      draft.controls(bone('LowerLeg'), [`${bone('LowerLeg').name}_end`, bone('Foot').point]);
      bone('Foot').parent = draft.joints[0];
    });
  },
};

/** Wings longer than its arms, a tail as long as its legs, a skirt to its ankles, and a sword. */
export const demon = {
  ...mixamo,
  finish(draft) {
    const { hips, head, rightHand } = draft.bones;
    draft.chain('Tail', hips, vec3.add(hips.point, [0, -0.05, -0.1]), [0, 0.2, -0.6], 6);
    draft.chain(
      'Sword',
      rightHand,
      vec3.add(rightHand.point, [-0.06, -0.02, 0]),
      vec3.add(rightHand.point, [-0.06, -0.02, 0.9]),
      2,
    );
    draft.bothSides((bone, side, sign) => {
      const chest = bone('Shoulder').parent;
      draft.chain(
        `${word(side)}Wing`,
        chest,
        vec3.add(chest.point, [0.08 * sign, 0.2, -0.12]),
        vec3.add(chest.point, [1.1 * sign, 0.6, -0.4]),
        4,
      );
      for (const z of [-1, 0, 1])
        draft.chain(
          `${word(side)}Skirt${z}_`,
          hips,
          vec3.add(hips.point, [0.13 * sign, 0, 0.1 * z]),
          [0.25 * sign, 0.2, 0.25 * z],
          4,
        );
      draft.chain(
        `${word(side)}Horn`,
        head,
        vec3.add(head.point, [0.06 * sign, 0.15, 0]),
        vec3.add(head.point, [0.2 * sign, 0.4, 0]),
        3,
      );
    });
  },
};

export const STYLES = {
  mixamo,
  unreal,
  rigify,
  looseRigify,
  biped,
  daz,
  characterCreator,
  mmd,
  capture,
  looseFeet,
  demon,
};
