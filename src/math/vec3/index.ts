export * from './arithmetic.js';
export * from './directions.js';
export * from './measure.js';
export * from './values.js';
