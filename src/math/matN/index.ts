export * from './algebra.js';
export * from './solve.js';
export * from './values.js';
