import * as mat3 from '../../math/mat3/index.js';
import * as quat from '../../math/quat/index.js';
import { textError } from './errors.js';
import { type Group, joined, listOfGroups } from './groups.js';
import { type Table, tableOf } from './table.js';
import { checkedRotation, isQuaternion, partsOf } from './vectors.js';

/** OpenCV's and SciPy's three numbers: an axis, as long as the angle in radians. */
const isRotationVector = ({ numbers, label, source }: Group): boolean =>
  numbers.length === 3 &&
  Math.hypot(...numbers) < 2 * Math.PI &&
  !/deg|euler/i.test(label) &&
  /rvec|rodrigues|rotvec|rotation[_ ]vector\b/i.test(source);

/**
 * The matrix that groups hold between them: one that is whole, or else a rotation with its translation and its scale.
 * `matrices` are the groups of 9, 12 or 16 numbers.
 */
export function assemble(groups: Group[], matrices: Group[], wxyz: boolean | undefined): Table {
  const only = (found: Group[], what: string): Group | undefined => {
    if (found.length <= 1) return found[0];
    const fault = `the text holds ${found.length} ${what}: ${listOfGroups(found)}. Give one at a time.`;
    throw textError('ambiguous', fault, { labels: found.map(({ name }) => name) });
  };
  const refuse = (fault: string): never => {
    throw textError('no-matrix', `the text holds ${listOfGroups(groups)}, ${fault}`, {
      labels: groups.map(({ name }) => name),
    });
  };

  const matrix = only(matrices, 'matrices');
  const rest = groups.filter((group) => group !== matrix);
  const turns = rest.filter(({ role }) => role === 'rotation');
  const main =
    matrix ??
    only(turns.filter(isQuaternion), 'rotations') ??
    only(turns.filter(isRotationVector), 'rotations') ??
    refuse('but no matrix or quaternion. Euler angles are not read, since programs differ in their order and sense.');

  const isWhole = main.numbers.length > 9;
  const isMove = ({ role, label, numbers }: Group): boolean =>
    role === 'translation' || (label === '' && role === undefined && numbers.length === 3);
  const move = isWhole ? undefined : only(rest.filter(isMove), 'translations');
  const scale = isWhole
    ? undefined
    : only(
        rest.filter(({ role }) => role === 'scale'),
        'scales',
      );
  const left = rest.filter((group) => ![main, move, scale].includes(group));
  // Beside less than a 4 by 4, what is left out may be a spoilt row, or a translation by another name.
  const mayBelong = ({ role, numbers, lists, label }: Group): boolean =>
    label === '' || (isWhole ? lists[0].items[0].value === undefined : !move && !role && numbers.length === 3);
  const isMisshapen = (move && move.numbers.length !== 3) || (scale && ![1, 3].includes(scale.numbers.length));
  if (isMisshapen || (main.numbers.length < 16 && left.some(mayBelong))) {
    refuse("which do not make one matrix. A pose's parts are a rotation, a translation and a scale, so labelled.");
  }

  // A quaternion's order may be stated anywhere, and its own lines have the last word.
  const commented = joined([...rest, main]).commented;
  const table = main === matrix ? tableOf(main, move !== undefined) : rotationTable({ ...main, commented }, wxyz);
  const used = groups.filter((group) => !left.includes(group));
  if (used.length > 1 || main !== matrix) table.notes.push(`It was made from ${listOfGroups(used)}.`);
  if (left.length > 0) table.notes.push(`Left out: ${listOfGroups(left)}.`);
  if (move && main.role !== 'rotation') {
    table.suspicion = `the text holds ${listOfGroups(used)}, but the 3 by 3 is no rotation.`;
  }
  const factors = scale && partsOf(scale).numbers;
  return {
    ...table,
    translation: move && partsOf(move).numbers,
    scale: factors && [0, 1, 2].map((axis) => factors[axis] ?? factors[0]),
  };
}

function rotationTable(group: Group, wxyz: boolean | undefined): Table {
  const { numbers, isOrdered } = partsOf(group);
  const isVector = numbers.length === 3;
  const rotation = isVector
    ? quat.fromAxisAngle(numbers, Math.hypot(...numbers))
    : quat.normalize(checkedRotation(wxyz && !isOrdered ? quat.fromWxyz(numbers) : numbers));
  const table: Table = {
    groups: mat3.toRows(mat3.fromQuat(rotation)),
    known: 'rows',
    usual: 'rows',
    notes: [],
    isComputed: true,
  };
  if (!isVector && !isOrdered && !wxyz)
    table.doubt = 'The quaternion was assumed to be x, y, z, w. If w comes first, write wxyz in its label.';
  return table;
}
