import { checkCells } from './checks.js';
import { textError } from './errors.js';
import { type Group, groupOf, joined, listOfGroups, nameOf, readGroups, shapeOf } from './groups.js';
import { inOrder } from './labels.js';
import { cellsNamed, namedRows } from './names.js';
import { type Cell, isCell, type Phrase, readPhrases } from './phrases.js';
import { assemble, kindOf, orderOf } from './pose.js';
import { byRows, type Table, tableOf } from './table.js';
import { plainText, tidy, withoutComments } from './tidy.js';

const INTRINSICS = ['f_?x|fl_x', 'f_?y|fl_y', 'c_?x|ppx', 'c_?y|ppy'];

const cellsOf = (phrases: Phrase[]): Cell[] => phrases.flatMap(({ items }) => items.filter(isCell));

/**
 * Reads the numbers of one matrix out of pasted text. The text is split into its labelled groups, and their labels and
 * shapes say whether they are a matrix's rows, the parts of a pose, or a matrix among other things. Else it throws.
 */
export function readTable(pasted: string, wxyz?: boolean): Table {
  const source = plainText(pasted);
  const text = tidy(source);
  checkCells(text, withoutComments(source));
  const phrases = readPhrases(text);
  const groups = groupsByName(phrases, source) ?? readGroups(phrases, source);
  const all = joined(groups);
  const hasMatrix = groups.some((group) => kindOf(group) === 'matrices');
  const hasRole = (wanted: string): boolean => groups.some(({ role }) => role === wanted);

  const pinhole = hasMatrix || hasRole('rotation') || all.numbers.length === 16 ? null : pinholeTable(groups, phrases);
  if (pinhole !== null) return pinhole;
  if (groups.length <= 1) return tableOf(all);
  // Four rows of four, or those with their columns and rows numbered, are a matrix whatever their labels.
  const isGrid = ['4,4,4,4', '4,5,5,5,5'].includes(shapeOf(all));
  if (!isGrid && (hasMatrix || hasRole('rotation') || hasRole('scale'))) return assemble(groups, wxyz);
  const table = tableOf(all);
  if (table.groups[0].length !== 3 && all.role === undefined) return table;
  const suspicion = `the text holds ${listOfGroups(groups)}, which do not look like the rows of one matrix.`;
  return { ...table, suspicion };
}

/** The one vector (3) or quaternion (4) in a text, alone or in a pose, as x, y, z, w. A wrong count is left as it is. */
export function readVector(pasted: string, count: 3 | 4, wxyz?: boolean): number[] {
  const source = plainText(pasted);
  const groups = readGroups(readPhrases(tidy(source)), source);
  const [kind, role] = count === 4 ? (['rotations', 'rotation'] as const) : (['translations', 'translation'] as const);
  const labelled = groups.filter((group) => group.role && group.numbers.length === count && kindOf(group) === kind);
  const group = joined(labelled.length === 1 ? labelled : groups);
  if (group.numbers.length !== count) return group.numbers;
  if (kindOf({ ...group, role: group.role ?? role }) !== kind) {
    const wanted = count === 4 ? 'a quaternion' : 'a vector: angles and scales convert by other rules';
    throw textError('unsupported', `the text holds ${listOfGroups(groups)}, which by its label is not ${wanted}.`);
  }
  return inOrder(group.numbers, orderOf(group) ?? (count === 4 && wxyz ? 'wxyz' : 'xyzw'));
}

/** A watch window or a printed object shows much beside its named cells. Only the translation of a 3 by 3 is kept. */
function groupsByName(phrases: Phrase[], source: string): Group[] | undefined {
  const rows = namedRows(cellsOf(phrases));
  if (rows === undefined) return undefined;
  const lists = rows.map((cells) => ({ cells, items: cells, depth: 1, key: '', isApart: false }));
  const named = new Set<unknown>(rows.flat());
  const rest = phrases.filter(({ items }) => !items.some((item) => named.has(item)));
  const beside = rows.length === 3 && named.size === 9 ? readGroups(rest, source) : [];
  const moves = beside.filter(({ role, numbers }) => role === 'translation' && numbers.length === 3);
  return [groupOf(lists, source, 'the named cells'), ...moves];
}

/** A camera matrix from its four numbers: as Kalibr lists them, or by their names. */
function pinholeTable(groups: Group[], phrases: Phrase[]): Table | null {
  const listed = groups.filter((group) => group.numbers.length === 4 && nameOf(group) === 'intrinsics');
  const named = cellsNamed(cellsOf(phrases), INTRINSICS);
  const [fx, fy, cx, cy] = (listed.length === 1 ? listed[0].numbers : named?.map(({ value }) => value)) ?? [];
  // biome-ignore format: a matrix on a line
  return fx === undefined ? null : byRows([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], ['It was made from fx, fy, cx and cy.']);
}
