export * from './algebra.js';
export * from './convert.js';
export * from './transform.js';
export * from './values.js';
