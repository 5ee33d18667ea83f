export * from './build.js';
export * from './capsule.js';
export * from './measure.js';
export * from './transform.js';
export * from './values.js';
