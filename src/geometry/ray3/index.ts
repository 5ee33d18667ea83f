export * from './capsule.js';
export * from './intersect.js';
export * from './motion.js';
export * from './triangle.js';
export * from './values.js';
