export { loadModel } from './load.js';
export type { FileBytes, LoadOptions, SideFiles } from './sources/source-types.js';
