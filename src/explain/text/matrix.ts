import { checkNoCellIsEmpty } from './empty-cells.js';
import { textError } from './errors.js';
import { type Group, joined, listOfGroups, readGroups } from './groups.js';
import { readNamedCells, readNamedIntrinsics } from './named-cells.js';
import { assemble } from './pose.js';
import { namedTable, type Table, tableOf } from './table.js';
import { tidy } from './tidy.js';
import { partsOf } from './vectors.js';

/**
 * Reads the numbers of one matrix out of pasted text. The text is split into its labelled groups, and their labels and
 * shapes say whether they are a matrix's rows, the parts of a pose, or a matrix among other things. Else it throws.
 */
export function readTable(pasted: string, wxyz?: boolean): Table {
  const tidied = tidy(pasted);
  checkHoldsCells(tidied.text);
  const named = readNamedCells(tidied.text);
  if (named !== null) {
    const table = namedTable(named, tidied.sourceLines.join('\n'));
    const beside = table.groups.flat().length === 9 ? readGroups({ ...tidied, text: named.rest }) : [];
    const move = beside.find(({ role, numbers }) => role === 'translation' && numbers.length === 3);
    return { ...table, translation: move && partsOf(move).numbers };
  }

  checkNoCellIsEmpty(tidied.text);
  const groups = readGroups(tidied);
  const all = joined(groups);
  const matrices = groups.filter(({ numbers }) => [9, 12, 16].includes(numbers.length));
  const pinhole = matrices.length === 0 && all.numbers.length !== 16 ? pinholeTable(groups, tidied.text) : undefined;
  if (pinhole !== undefined) return pinhole;
  if (groups.length <= 1) return tableOf(groups[0] ?? all);
  const isGrid =
    all.lists.length === 4 && all.numbers.length === 16 && all.lists.every(({ items }) => items.length >= 4);
  const isPart = ({ role }: Group): boolean => role === 'rotation' || role === 'scale';
  const hasHeadings = matrices.length === 0 && groups.some(({ numbers }) => numbers.length === 20);
  if (!isGrid && !hasHeadings && (matrices.length > 0 || groups.some(isPart))) return assemble(groups, matrices, wxyz);

  const table = tableOf(all);
  if (table.groups[0].length === 3 || groups.some(({ role }) => role)) {
    table.suspicion = `the text holds ${listOfGroups(groups)}, which do not look like the rows of one matrix.`;
  }
  return table;
}

/** A camera matrix from its four numbers: by their names, or as Kalibr lists them. */
function pinholeTable(groups: Group[], text: string): Table | undefined {
  const listed = groups.filter(({ name, numbers }) => name === 'intrinsics' && numbers.length === 4);
  const [fx, fy, cx, cy] = (listed.length === 1 ? listed[0].numbers : readNamedIntrinsics(text)) ?? [];
  if (fx === undefined || groups.some(({ role }) => role === 'rotation')) return undefined;
  // biome-ignore format: a matrix on a line
  return { groups: [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], known: 'rows', usual: 'rows', notes: ['It was made from fx, fy, cx and cy.'] };
}

function checkHoldsCells(text: string): void {
  const step = /\b(?:translate|rotate|scale|skew|perspective)(?:[XYZ]|3d)?\(/.exec(text);
  if (step !== null) {
    throw textError('no-matrix', `'${step[0]}…)' is a step, not a matrix. Paste the computed matrix alone.`);
  }
  const bracketed = /(?<=[;,\t])\(\d+[.,]\d+\)(?=[;,\t]|$)|^\(\d+[.,]\d+\)(?=[;,\t])/m.exec(text);
  if (bracketed !== null) {
    const [word, line] = [bracketed[0], text.slice(0, bracketed.index).split('\n').length];
    throw textError('no-matrix', `'${word}' is not a number. If it is negative, write a minus sign.`, { line, word });
  }
}
