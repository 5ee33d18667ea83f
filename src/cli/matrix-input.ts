import { knownLayout, type Layout } from '../conventions/layouts.js';
import { type MatrixReading, readMatrixText } from '../explain/parse.js';
import { placedError } from '../explain/text/errors.js';
import type { ShortText } from './text-input.js';

/** The layout that `--layout` names, if it was given. */
export function layoutOption(name: string | undefined): Layout | undefined {
  return name === undefined ? undefined : knownLayout(name, '--layout');
}

/** The matrix in a text, with the name of the text's source in its errors. */
export function readMatrixFrom({ name, text }: ShortText, layout: Layout | undefined, wxyz?: boolean): MatrixReading {
  try {
    return readMatrixText(text, layout, wxyz);
  } catch (error) {
    throw placedError(name, error);
  }
}

/** Says how the numbers were taken and, if that was assumed, how to take them the other way. */
export function describeReading({ parsed: { layout, notes = [] }, isLayoutAssumed }: MatrixReading): string {
  const other = layout.startsWith('row') ? layout.replace('row', 'column') : layout.replace('column', 'row');
  const doubt = `, which is assumed: the numbers do not show their order. For the other, pass --layout ${other}`;
  return [`Read as ${layout}${isLayoutAssumed ? doubt : ''}.`, ...notes].join(' ');
}
