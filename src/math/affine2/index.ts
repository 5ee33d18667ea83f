export * from './algebra.js';
export * from './build.js';
export * from './compose.js';
export * from './transform.js';
export * from './values.js';
