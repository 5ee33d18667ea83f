export { SceneIndex } from './scene-index.js';
export type * from './scene-types.js';
