/** The part of a pose that a label names. The count of its numbers then says in what form. */
export type Role = 'translation' | 'rotation' | 'scale';

const ROLES: readonly (readonly [Role, RegExp])[] = [
  ['translation', /^(?:[tpo]|t[cwb]{2}|tvecs?|trans|translat\w+|pos|positions?|loc|location|origin|offset)$/],
  [
    'rotation',
    /^(?:[rq]|[rq][cwb]{2}|[rq]vecs?|rmat|rot(?:mat|vec|at\w+)?|quat\w*|orient\w*|basis|attitude|rodrigues)$/,
  ],
  ['rotation', /^(?:euler|angles|rpy|ypr|roll|pitch|yaw)$/],
  ['scale', /^(?:s|scal(?:e|es|ing))$/],
];

/** A label's words, in lower case and without digits: `m_LocalScale3D` is m, local, scale, d. */
export function wordsOf(label: string): string[] {
  return (
    label
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

/** The role that a label names. The word nearest to the numbers counts, since a title may stand before it. */
export function roleOf(label: string): Role | undefined {
  const words = wordsOf(label);
  const roles = words.map((word) => ROLES.find(([, pattern]) => pattern.test(word))?.[0]);
  return roles.findLast(Boolean) ?? (words.includes('xyz') ? 'translation' : undefined);
}

/** Printers and constructors that put w first: Blender, Eigen, GLM, Qt, Ogre, USD, MuJoCo, COLMAP, NumPy and MATLAB. */
const W_FIRST =
  /\bQuaternion\(\(|rotation_quaternion|Eigen::Quaternion|\bQuaternion[df]\b|glm::d?quat|QQuaternion|Ogre::|\b[Qq]uat[dfh]\b|\bquat="|\bqvec|\bquaternion\(\s?[-\d]/;

/**
 * The order in which `text` says that the parts of a vector or a quaternion stand, such as `'wxyz'`, or `undefined`.
 * It may spell them, as `(w, x, y, z)` and `qw qx qy qz` do, or name a printer that has one order.
 */
export function orderOfParts(text: string, count: number): string | undefined {
  const spelling = new RegExp(`(?<![a-z])(?:(?:q[_.]?)?[xyzw][ \\t,;|"']{0,8}){${count}}(?![a-z])`, 'g');
  const spelt = (text.toLowerCase().match(spelling) ?? [])
    .map((names) => names.replace(/[^xyzw]/g, ''))
    .findLast((letters) => [...'xyzw'.slice(0, count)].every((letter) => letters.includes(letter)));
  if (spelt !== undefined || count !== 4) return spelt;
  if (/\bcoeffs\b|\b(?:w|scalar|real)[-_ ]last|scalar_first ?= ?False/i.test(text)) return 'xyzw';
  return W_FIRST.test(text) || /\b(?:w|scalar|real)[-_ ]first|\bq_?0\b.{1,60}\bq_?1\b/is.test(text)
    ? 'wxyz'
    : undefined;
}
