import { isTrihedronError, rangeError } from '../../errors/index.js';

/** The error for text that cannot be read. It names no caller: whoever knows the text's source adds that. */
export function textError(
  code: string,
  fault: string,
  details: { line?: number; [name: string]: unknown } = {},
): Error {
  return rangeError(code, '', details.line === undefined ? fault : `line ${details.line}: ${fault}`, details);
}

/** What `read` gives. Its errors are placed in the text or the file `name`, or at a line. */
export function placed<Result>(place: string | number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw placedError(place, error);
  }
}

export function placedError(place: string | number, error: unknown): unknown {
  if (!isTrihedronError(error)) return error;
  const { code, reason, details } = error;
  if (typeof place === 'number') return details.line ? error : textError(code, reason, { ...details, line: place });
  return rangeError(code, '', `${place}${details.line === undefined ? ':' : ','} ${reason}`, details);
}
