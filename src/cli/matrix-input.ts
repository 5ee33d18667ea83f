import { knownLayout, type Layout } from '../conventions/layouts.js';
import { isTrihedronError, rangeError } from '../errors/index.js';
import { type ParsedMatrix, parseMatrix } from '../explain/index.js';
import type { ShortText } from './text-input.js';

/** The layout that `--layout` names, if it was given. */
export function layoutOption(name: string | undefined): Layout | undefined {
  return name === undefined ? undefined : knownLayout(name, '--layout');
}

/** `parseMatrix`, with the name of the text's source in its errors. */
export function parseMatrixFrom({ name, text }: ShortText, layout: Layout | undefined): ParsedMatrix {
  try {
    return parseMatrix(text, { layout });
  } catch (error) {
    if (!isTrihedronError(error)) throw error;
    const { code, reason, details } = error;
    throw rangeError(code, '', `${name}${details.line === undefined ? ':' : ','} ${reason}`, details);
  }
}

/** Says how the numbers were taken and, if that was assumed, how to take them the other way. */
export function describeReading({ layout, assumed }: ParsedMatrix): string {
  if (!assumed) return `Read as ${layout}.`;
  const other = layout.startsWith('row') ? layout.replace('row', 'column') : layout.replace('column', 'row');
  return `Read as ${layout}, which is assumed: the numbers do not show their order. For the other, pass --layout ${other}.`;
}
