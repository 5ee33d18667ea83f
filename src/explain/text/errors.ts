import { isTrihedronError, rangeError } from '../../errors/index.js';

/** The error for text that cannot be read. It names no caller: whoever knows the text's source adds that. */
export function textError(code: string, fault: string, details: Record<string, unknown> = {}): Error {
  return rangeError(code, '', details.line === undefined ? fault : `line ${details.line}: ${fault}`, details);
}

/** The error, placed in the text or the file of that name, or at a line if it has none yet. */
export function placedError(place: string | number, error: unknown): unknown {
  if (!isTrihedronError(error)) return error;
  const { code, reason, details } = error;
  if (typeof place === 'number') return details.line ? error : textError(code, reason, { ...details, line: place });
  return rangeError(code, '', `${place}${details.line === undefined ? ':' : ','} ${reason}`, details);
}
