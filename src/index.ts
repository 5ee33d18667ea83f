/**
 * Single values: vectors, matrices, rotations, shapes, cameras and the conventions of other engines.
 *
 * @module trihedron
 */
export * from './cameras/index.js';
export * from './conventions/index.js';
export { type ErrorParts, isTrihedronError } from './errors/index.js';
export * from './geometry/index.js';
export * from './math/index.js';
export type * from './types/index.js';
