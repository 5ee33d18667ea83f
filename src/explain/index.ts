/**
 * Reads a matrix from text as it was pasted, and says what it does.
 *
 * @module trihedron/explain
 */
export { describe } from './describe.js';
export { explain } from './explain.js';
export type { Explanation, Lens, MatrixKind, Pinhole, Warning } from './explanation.js';
export { type ParsedMatrix, parseMatrix } from './parse.js';
