import { knownLayout, type Layout, lengthOf, readMatrix } from '../conventions/layouts.js';
import { isTrihedronError, rangeError } from '../errors/index.js';
import type { Mat4 } from '../types/index.js';
import { plausibility } from './camera.js';
import { hasPerpendicularAxes } from './linear-part.js';
import { textError } from './text/errors.js';
import { type Order, readTable, type Table } from './text/table.js';

/** What `parseMatrix` read. */
export interface ParsedMatrix {
  /** Always 4 by 4 and stored by column, whatever the text held. */
  matrix: Mat4;
  /** The order in which the text's numbers were taken. */
  layout: Layout;
  /** True when another order would have done too. Tell the user, who can then name the layout. */
  assumed: boolean;
}

const SUFFIXES: Record<number, '' | '-3x3' | '-3x4'> = { 9: '-3x3', 12: '-3x4', 16: '' };

/**
 * Reads a 3 by 3, 3 by 4 or 4 by 4 matrix as debuggers, engines, spreadsheets and people print it.
 *
 * A given `layout` decides the order. Otherwise a known printer does, and otherwise the reading that makes the matrix
 * affine, or a lens. If both would do, a grid is rows, a flat list is columns, and `assumed` is true.
 *
 * Throws a `RangeError` that names the cause, and the line where there is one, for text that is not one whole matrix,
 * that is ambiguous, or that is longer than 65,536 characters. NaN and infinity are read, for `explain` to report.
 */
export function parseMatrix(text: string, options: { layout?: Layout } = {}): ParsedMatrix {
  const layout = options.layout === undefined ? undefined : knownLayout(options.layout, 'parseMatrix: layout');
  try {
    const table = readTable(text);
    return layout === undefined ? chooseLayout(table) : applyLayout(table.groups.flat(), layout);
  } catch (error) {
    throw isTrihedronError(error) ? rangeError(error.code, 'parseMatrix', error.reason, error.details) : error;
  }
}

function applyLayout(numbers: number[], layout: Layout): ParsedMatrix {
  if (numbers.length !== lengthOf(layout)) {
    throw textError('wrong-length', `the text has ${numbers.length} numbers, but ${layout} takes ${lengthOf(layout)}.`);
  }
  return { matrix: readMatrix(numbers, layout), layout, assumed: false };
}

function chooseLayout({ groups, known, usual }: Table): ParsedMatrix {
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

  // Only one reading of an oblong grid is affine.
  if (numbers.length === 12 && groups.length > 1) return read(groups.length === 3 ? 'rows' : 'columns');
  if (known !== null) return read(known);

  const [first, second] = [read(usual), read(usual === 'rows' ? 'columns' : 'rows')];
  if (numbers.length === 16) {
    const lead = plausibility(first.matrix) - plausibility(second.matrix);
    return { ...(lead < 0 ? second : first), assumed: lead === 0 };
  }
  // Any nine or twelve numbers are affine in both orders. The wrong order of twelve mixes the translation into the axes.
  const isMixed = suffix === '-3x4' && !hasPerpendicularAxes(first.matrix) && hasPerpendicularAxes(second.matrix);
  return { ...(isMixed ? second : first), assumed: true };
}
