export * from './algebra.js';
export * from './axis-angle.js';
export * from './directions.js';
export * from './euler.js';
export * from './interpolate.js';
export * from './matrix.js';
export * from './slerp.js';
export * from './values.js';
