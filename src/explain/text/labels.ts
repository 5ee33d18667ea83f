/** The part of a pose that a label names. The count of its numbers then says in what form. */
export type Role = 'translation' | 'rotation' | 'scale';

/** Two letters of c, w and b name the frames, as in ORB-SLAM's `Rcw`: camera, world and body. */
const ROLES: readonly (readonly [Role, RegExp])[] = [
  ['translation', /^(?:[tpo]|t[cwb]{2}|tvecs?|trans|translat\w+|pos|positions?|loc|location|origin|offset)$/],
  ['rotation', /^(?:r|r[cwb]{2}|rvecs?|rmat|rot|rotmat|rotvec|rotat\w+|orient\w*|basis|attitude|rodrigues)$/],
  ['rotation', /^(?:q|q[cwb]{2}|qvecs?|quat\w*|wxyz|xyzw|euler|angles|rpy|ypr|roll|pitch|yaw)$/],
  ['scale', /^(?:s|scales?|scaling)$/],
];

/** What shows the order of a quaternion that does not spell it. The first that matches counts. */
const QUATERNION_ORDERS: readonly (readonly [RegExp, string])[] = [
  [/\bcoeffs\b|\b(?:w|scalar|real)[-_ ]last|scalar_first ?= ?False|\bi\W{1,2}j\W{1,2}k\W{1,2}(?:[wr]|real)\b/i, 'xyzw'],
  [/\b(?:w|scalar|real)[-_ ]first|\b(?:[wr]|real)\W{1,2}i\W{1,2}j\W{1,2}k\b|\bq_?0\b.{1,60}\bq_?1\b/is, 'wxyz'],
  // Blender; NumPy and MATLAB; COLMAP; MuJoCo.
  [/\bQuaternion\(\(|rotation_quaternion|\bquaternion\(\s?[-\d]|\bqvec|\bquat="/, 'wxyz'],
  // Eigen; GLM; Qt; Ogre; USD.
  [/Eigen::Quaternion|\bQuaternion[df]\b|glm::d?quat|QQuaternion|Ogre::|\b[Qq]uat[dfh]\b/, 'wxyz'],
];

const apart = (text: string): string => text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();

/** A label's words, in lower case and without digits: `m_LocalScale3D` is m, local, scale, d. */
export function wordsOf(label: string): string[] {
  return apart(label).match(/\p{L}+/gu) ?? [];
}

/** The role that a label names. The word nearest to the numbers counts, since a title may stand before it. */
export function roleOf(label: string): Role | undefined {
  const words = wordsOf(label);
  const roles = words.map((word) => ROLES.find(([, pattern]) => pattern.test(word))?.[0]);
  return roles.findLast(Boolean) ?? (words.includes('xyz') ? 'translation' : undefined);
}

/** The stem and the letter of a name for one number of a vector, such as `x`, `_x`, `qx` or `position.x`. */
export function componentOf(name: string): { stem: string; letter: string } | undefined {
  const [, stem, letter] = /^(.*?)[_.]?(?<![xyzw])([xyzw])$/i.exec(name) ?? [];
  const isComponent = stem === '' || (stem !== undefined && roleOf(wordsOf(stem).at(-1) ?? '') !== undefined);
  return isComponent ? { stem, letter: letter.toLowerCase() } : undefined;
}

/** True for x, y and z, or for those and w, in any order. */
export const isOrder = (letters: string): boolean => ['xyz', 'wxyz'].includes([...letters].sort().join(''));

/** Parts that stand in `order`, such as `'wxyz'`, put in the order x, y, z, w. */
export function inOrder<Part>(parts: Part[], order = 'xyzw'): Part[] {
  return parts.map((_, place) => parts[order.indexOf('xyzw'[place])]);
}

/** The order that `text` states for `count` parts: spelt, as in `(w, x, y, z)` and `qw qx qy qz`, or by its printer. */
export function statedOrder(text: string, count: number): string | undefined {
  const letter = String.raw`(?:q[_.]?)?[xyzw][ \t,;|"']{0,8}`;
  const spellings = apart(text).match(new RegExp(`(?<![a-z])(?:${letter}){${count}}(?![a-z])`, 'g')) ?? [];
  const spelt = spellings.map((names) => names.replace(/[^xyzw]/g, '')).findLast(isOrder);
  return spelt ?? (count === 4 ? QUATERNION_ORDERS.find(([sign]) => sign.test(text))?.[1] : undefined);
}
