export { names } from './axes.js';
export { between } from './converter.js';
export { layouts, readMatrix, writeMatrix } from './layouts.js';
