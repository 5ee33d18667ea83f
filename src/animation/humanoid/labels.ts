import type { Finger, Side } from './bones.js';

/**
 * What a name says that its node is. `Arm`, `Leg`, `Hip` and `Shoulder` each mean two bones, by the rig. A `Tip` ends a
 * chain, a `Twist` shares a limb's roll, a `Helper` is a control, and an `Extra` is no part of a human's skeleton.
 */
export type Role =
  | ('Hips' | 'Spine' | 'Neck' | 'Head' | 'Jaw' | 'Eye')
  | ('Shoulder' | 'Arm' | 'UpperArm' | 'LowerArm' | 'Hand' | 'Palm' | 'Finger' | Finger)
  | ('Hip' | 'Leg' | 'UpperLeg' | 'LowerLeg' | 'Foot' | 'Toes')
  | ('Tip' | 'Twist' | 'Helper' | 'Extra');

export interface Label {
  readonly role: Role | null;
  readonly side: Side | null;
  /** Whether the caller said so, and not the name. */
  readonly isGiven?: boolean;
}

/** Whole words, and then the Japanese of MMD's rigs. The first row that matches has the name. */
const VOCABULARY: readonly (readonly [Role, words: string, japanese?: string])[] = [
  [
    'Helper',
    'ik|fk|pole|target|ctrl|control|mch|org|vis|tweak|helper|share|socket|slot|weapon|prop|assimp',
    'キャンセル|ダミー',
  ],
  [
    'Extra',
    'tail|wings?|ears?|hair|skirt|cape|cloak|coat|cloth|sleeve|ribbon|horn|antler|breast|bust|armou?r|pad',
    '髪|スカート|尻尾|羽|翼|袖|耳|胸',
  ],
  ['Twist', 'twist|roll|(fore|up|upper|lower)?(arm|leg)(twist|roll)', '捩'],
  ['Tip', 'end|end ?site|nub|tip|leaf|top', '(?<!つま)先'],
  ['Thumb', 'thumb', '親指'],
  ['Toes', 'toes?|toebase|ball', 'つま先'],
  ['Palm', 'palm|carpal|metacarpal|in hand|finger base'],
  ['Index', 'index|pointer', '人指|人差'],
  ['Spine', 'spine|chest|torso|abdomen|waist|thorax|ribcage|(lower|upper) ?back', '上半身'],
  ['Middle', 'middle|mid', '中指'],
  ['Ring', 'ring', '薬指'],
  ['Little', 'little|pinky|pinkie', '小指'],
  ['Finger', 'fingers?'],
  ['Hand', 'hand|wrist', '手首'],
  ['LowerArm', 'fore ?arm|(lower|low|lo) ?arm|arm lower|elbow|radius', 'ひじ|肘'],
  ['UpperArm', '(upper|up) ?arm|arm upper|humerus|bicep'],
  ['Shoulder', 'shoulder|shldr|clavicle|collar|collarbone|scapula', '肩'],
  ['Arm', 'arm', '腕'],
  ['Foot', 'foot|ankle', '足首'],
  ['LowerLeg', '(lower|low|lo) ?leg|leg lower|shin|calf|knee|tibia', 'ひざ|膝'],
  ['UpperLeg', '(upper|up) ?leg|leg upper|thigh|femur', '足'],
  ['Hips', 'hips?|pelvis|buttock', '下半身|腰'],
  ['Leg', 'leg'],
  ['Eye', 'eye|eyeball', '[左右]目'],
  ['Jaw', '(?<!upper )jaw', 'あご'],
  ['Neck', '(lower|upper)?neck', '首'],
  ['Head', 'head', '頭'],
];

/** Longer names are cut to their ends, where the bone is named. */
const LONGEST_NAME = 120;

let patterns: { role: Role; pattern: RegExp }[] | undefined;

/** Reads the names of a rig's nodes. A word that most of them have, such as the character's name, says nothing. */
export function readLabels(names: readonly string[]): Label[] {
  patterns ??= VOCABULARY.map(([role, words, japanese]) => {
    return { role, pattern: new RegExp(`\\b[lr]?(${words})\\b${japanese ? `|${japanese}` : ''}`) };
  });
  const worded = names.map(wordsOf);
  const counts = new Map<string, number>();
  for (const words of worded) for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const most = Math.max(8, 0.8 * worded.filter((words) => words.length > 0).length);

  return worded.map((words) => {
    const text = words.filter((word) => (counts.get(word) as number) <= most).join(' ');
    const side = /\b(l|left)\b|左/.test(text) ? 'left' : /\b(r|right)\b|右/.test(text) ? 'right' : null;
    const role = (text && patterns?.find(({ pattern }) => pattern.test(text))?.role) || null;
    return { role: role === 'Hips' && side ? 'Hip' : role, side };
  });
}

function wordsOf(name: string): string[] {
  const spaced = name
    .slice(-LONGEST_NAME)
    .normalize('NFKC')
    .replace(/^.*[:|]/s, '')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .replace(/left|right/g, ' $& ');
  return spaced.match(/[a-z]+|[^\0-\x7f]+/g) ?? [];
}
