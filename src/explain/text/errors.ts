import { rangeError } from '../../errors/index.js';

/** The error for text that cannot be read. It names no caller: whoever knows the text's source adds that. */
export function textError(
  code: string,
  fault: string,
  details: { line?: number; [name: string]: unknown } = {},
): Error {
  return rangeError(code, '', details.line === undefined ? fault : `line ${details.line}: ${fault}`, details);
}
