import * as mat3 from '../../math/mat3/index.js';
import * as quat from '../../math/quat/index.js';
import { textError } from './errors.js';
import { type Group, joined, listOfGroups, nameOf, shapeOf } from './groups.js';
import { inOrder, statedOrder } from './labels.js';
import { namedOrder } from './names.js';
import { byRows, type Table, tableOf } from './table.js';

type Kind = 'matrices' | 'rotations' | 'rotation vectors' | 'translations' | 'scales';

/** What a group is, by its shape and its label. An axis and an angle, and Euler angles, are of no kind that is read. */
export function kindOf({ numbers, role, label, source }: Group): Kind | undefined {
  // ROS gives an orientation's uncertainty as nine numbers.
  if (role !== undefined && /covariance/i.test(label)) return undefined;
  if ([9, 12, 16].includes(numbers.length)) return 'matrices';
  if (role === 'translation' || (role === undefined && label === '' && numbers.length === 3)) return 'translations';
  if (role !== 'rotation') return role === 'scale' ? 'scales' : undefined;
  if (numbers.length === 4) return /axis[\W_]?angle|angle[\W_]?axis/i.test(label) ? undefined : 'rotations';
  // OpenCV's and SciPy's three numbers: an axis, as long as the angle in radians.
  const isRadians = numbers.length === 3 && Math.hypot(...numbers) < 2 * Math.PI && !/deg|euler/i.test(label);
  return isRadians && /rvec|rodrigues|rotvec|rotation[_ ]vector\b/i.test(source) ? 'rotation vectors' : undefined;
}

/** The order of a vector's or a quaternion's numbers, where their names, their form or their text shows it. */
export function orderOf(group: Group): string | undefined {
  // GLM and USD print a quaternion as w and then a vector.
  return namedOrder(group.cells) ?? (shapeOf(group) === '1,3' ? 'wxyz' : statedOrder(group.source, group.cells.length));
}

/** Throws for four numbers far from unit length, which are an axis and an angle, a colour or the wrong columns. */
export function checkedRotation(numbers: number[]): number[] {
  const length = Math.hypot(...numbers);
  if (Math.abs(length - 1) <= 0.1) return numbers;
  const fault = `(${numbers.join(', ')}) has length ${Number(length.toPrecision(4))}, so it is no rotation's quaternion.`;
  throw textError('out-of-range', fault, { value: numbers });
}

const NO_ROTATION =
  'but no matrix or quaternion. Euler angles are not read, since programs differ in their order and sense.';
const NO_POSE = "which do not make one matrix. A pose's parts are a rotation, a translation and a scale, so labelled.";
const W_LAST = 'The quaternion was assumed to be x, y, z, w. If w comes first, write wxyz in its label.';

/** The matrix that groups hold between them: one that is whole, or else a rotation with its translation and its scale. */
export function assemble(groups: Group[], wxyz: boolean | undefined): Table {
  const refusal = (code: string, fault: string, named = groups): Error =>
    textError(code, `the text holds ${fault}`, { labels: named.map(nameOf) });
  const only = (kind: Kind): Group | undefined => {
    const found = groups.filter((group) => kindOf(group) === kind);
    if (found.length <= 1) return found[0];
    throw refusal('ambiguous', `${found.length} ${kind}: ${listOfGroups(found)}. Give one at a time.`, found);
  };

  const main = only('matrices') ?? only('rotations') ?? only('rotation vectors');
  if (main === undefined) throw refusal('no-matrix', `${listOfGroups(groups)}, ${NO_ROTATION}`);
  const count = main.numbers.length;
  const [move, scale] = count > 9 ? [] : [only('translations'), only('scales')];
  const used = groups.filter((group) => [main, move, scale].includes(group));
  const left = groups.filter((group) => !used.includes(group));
  // Beside less than a 4 by 4, what is left out may be a spoilt row, or a translation by another name.
  const mayBelong = ({ role, numbers, lists, label }: Group): boolean =>
    label === '' || (count > 9 ? lists[0].items[0].value === undefined : !move && !role && numbers.length === 3);
  const isMisshapen = (move && move.numbers.length !== 3) || (scale && ![1, 3].includes(scale.numbers.length));
  if (isMisshapen || (count < 16 && left.some(mayBelong)))
    throw refusal('no-matrix', `${listOfGroups(groups)}, ${NO_POSE}`);

  // A quaternion's order may be stated anywhere, and its own lines have the last word.
  const { source } = joined([...groups, main]);
  const table = count >= 9 ? tableOf(main, move !== undefined) : rotationTable({ ...main, source }, wxyz);
  if (used.length > 1 || count < 9) table.notes.push(`It was made from ${listOfGroups(used)}.`);
  if (left.length > 0) table.notes.push(`Left out: ${listOfGroups(left)}.`);
  if (move && main.role !== 'rotation')
    table.suspicion = `the text holds ${listOfGroups(used)}, but the 3 by 3 is no rotation.`;
  const [translation, factors] = [move, scale].map((part) => part && inOrder(part.numbers, orderOf(part)));
  return { ...table, translation, scale: factors && [0, 1, 2].map((axis) => factors[axis] ?? factors[0]) };
}

function rotationTable(group: Group, wxyz: boolean | undefined): Table {
  const isVector = group.numbers.length === 3;
  const order = orderOf(group) ?? (isVector ? 'xyz' : wxyz ? 'wxyz' : undefined);
  const parts = inOrder(group.numbers, order);
  const rotation = isVector ? quat.fromAxisAngle(parts, Math.hypot(...parts)) : quat.normalize(checkedRotation(parts));
  return { ...byRows(mat3.toRows(mat3.fromQuat(rotation))), isComputed: true, doubt: order ? undefined : W_LAST };
}
