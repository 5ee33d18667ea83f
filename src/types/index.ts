export type * from './parts.js';
export type * from './rotations.js';
export type * from './shapes.js';
export type { Untagged } from './tags.js';
export type * from './transforms.js';
export type * from './vectors.js';
