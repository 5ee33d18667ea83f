export * from './measure.js';
export * from './transform.js';
export * from './values.js';
