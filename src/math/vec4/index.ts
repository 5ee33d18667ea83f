export * from './arithmetic.js';
export * from './homogeneous.js';
export * from './measure.js';
export * from './values.js';
