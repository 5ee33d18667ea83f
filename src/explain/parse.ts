import { knownLayout, type Layout, lengthOf, readMatrix } from '../conventions/layouts.js';
import { isTrihedronError, rangeError } from '../errors/index.js';
import type { Mat4 } from '../types/index.js';
import { plausibility } from './camera.js';
import { hasPerpendicularAxes } from './linear-part.js';
import { fitPinhole } from './pinhole.js';
import { textError } from './text/errors.js';
import { readTable } from './text/read.js';
import type { Order, Table } from './text/table.js';

/** What `parseMatrix` read. */
export interface ParsedMatrix {
  /** Always 4 by 4 and stored by column, whatever the text held. */
  matrix: Mat4;
  /** The order in which the text's numbers were taken. */
  layout: Layout;
  /** True when another order would have done too. Tell the user, who can then name the layout. */
  assumed: boolean;
  /** Sentences for the user, where the matrix was made from parts, or other numbers in the text were left out. */
  notes?: string[];
}

const SUFFIXES: Record<number, '' | '-3x3' | '-3x4'> = { 9: '-3x3', 12: '-3x4', 16: '' };

/**
 * Reads a 3 by 3, 3 by 4 or 4 by 4 matrix as debuggers, engines, spreadsheets and people print it. The labelled
 * parts of a pose make a matrix too: a rotation, as a 3 by 3 or a quaternion, with a translation and a scale.
 *
 * A given `layout` decides the order. Otherwise a known printer does, and otherwise the reading that makes the matrix
 * affine, a lens or a pinhole camera. If both would do, a grid is rows, a flat list is columns, and `assumed` is true.
 *
 * Throws a `RangeError` that names the cause, and the line where there is one, for text that is not one whole matrix,
 * that is ambiguous, or that is longer than 65,536 characters. NaN and infinity are read, for `explain` to report.
 */
export function parseMatrix(text: string, options: { layout?: Layout } = {}): ParsedMatrix {
  const layout = options.layout === undefined ? undefined : knownLayout(options.layout, 'parseMatrix: layout');
  try {
    return readMatrixText(text, layout).parsed;
  } catch (error) {
    throw isTrihedronError(error) ? rangeError(error.code, 'parseMatrix', error.reason, error.details) : error;
  }
}

/** `isLayoutAssumed` is false where what was assumed is in the notes, and no other layout would settle it. */
export interface MatrixReading {
  parsed: ParsedMatrix;
  isLayoutAssumed: boolean;
}

const FOUR_ROWS =
  'The four rows were assumed to be three axes and an origin. ' +
  'If they are the rows of a rotation and then a translation, label those R: and t:.';

/** `parseMatrix`, with errors that name no caller. With `wxyz`, a quaternion that shows no order has w first. */
export function readMatrixText(text: string, layout?: Layout, wxyz?: boolean): MatrixReading {
  const table = readTable(text, wxyz);
  const { groups, translation, scale, isComputed } = table;
  const isPose = isComputed || translation !== undefined || scale !== undefined;
  // Of a pose, only a printed 3 by 3 has an order.
  const square = isComputed || layout?.startsWith('row') ? 'row-major-3x3' : 'column-major-3x3';
  const parsed = layout === undefined ? chooseLayout(table) : applyLayout(groups.flat(), isPose ? square : layout);
  if (isPose) {
    for (let cell = 0; cell < 12; cell++) parsed.matrix[cell] *= scale?.[cell >> 2] ?? 1;
    parsed.matrix.splice(12, 3, ...(translation ?? [0, 0, 0]));
    parsed.layout = parsed.layout === 'row-major-3x3' ? 'row-major-3x4' : 'column-major-3x4';
    if (layout !== undefined && lengthOf(layout) === 16) parsed.layout = layout;
  }
  const doubt = parsed.assumed && groups.length === 4 && groups[0].length === 3 ? FOUR_ROWS : table.doubt;
  const notes = doubt === undefined ? table.notes : [...table.notes, doubt];
  return {
    parsed: { ...parsed, assumed: parsed.assumed || doubt !== undefined, ...(notes.length > 0 && { notes }) },
    isLayoutAssumed: parsed.assumed && doubt === undefined,
  };
}

function applyLayout(numbers: number[], layout: Layout): ParsedMatrix {
  if (numbers.length !== lengthOf(layout)) {
    throw textError('wrong-length', `the text has ${numbers.length} numbers, but ${layout} takes ${lengthOf(layout)}.`);
  }
  return { matrix: readMatrix(numbers, layout), layout, assumed: false };
}

function chooseLayout({ groups, known, usual, suspicion, translation }: Table): ParsedMatrix {
  const numbers = groups.flat();
  const suffix = SUFFIXES[numbers.length];
  if (suffix === undefined || ![1, 3, 4].includes(groups.length)) {
    const shape = groups.length > 1 ? `, in ${groups.length} rows of ${groups[0].length}` : '';
    throw textError(
      'no-matrix',
      `the text has ${numbers.length} numbers${shape}, but a matrix is 3 by 3, 3 by 4 or 4 by 4.`,
    );
  }
  const read = (order: Order): ParsedMatrix =>
    applyLayout(numbers, order === 'rows' ? `row-major${suffix}` : `column-major${suffix}`);

  const [first, second] = [read(usual), read(usual === 'rows' ? 'columns' : 'rows')];
  const score = ({ matrix }: ParsedMatrix): number =>
    suffix === ''
      ? plausibility(matrix)
      : !translation && fitPinhole(matrix)
        ? 3
        : hasPerpendicularAxes(matrix)
          ? 2
          : 0;
  const [firstScore, secondScore] = [score(first), score(second)];
  if (suspicion !== undefined && Math.max(firstScore, secondScore) < 2) {
    throw textError('ambiguous', `${suspicion} If it is one, name its layout.`);
  }

  // Only one reading of an oblong grid is affine. But four rows of three may be a rotation above its translation.
  if (suffix === '-3x4' && groups.length === 3) return read('rows');
  if (suffix === '-3x4' && groups.length === 4)
    return { ...read('columns'), assumed: known === null && usual === 'rows' };
  if (known !== null) return read(known);
  // Any nine or twelve numbers are affine in both orders. The wrong order of twelve mixes the translation into the axes.
  const isShown = firstScore !== secondScore && (suffix === '' || Math.max(firstScore, secondScore) === 3);
  const isSecond = secondScore > firstScore && (isShown || suffix === '-3x4');
  return { ...(isSecond ? second : first), assumed: !isShown };
}
