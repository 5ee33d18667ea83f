export * from './build.js';
export * from './cells.js';
export * from './invert.js';
export * from './multiply.js';
export * from './properties.js';
export * from './shading.js';
export * from './transform.js';
export * from './values.js';
