export * from './build.js';
export * from './corners.js';
export * from './overlaps.js';
export * from './values.js';
