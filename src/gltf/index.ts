/**
 * glTF in and out: a file becomes a `Model`, and a pose becomes a still `.glb`.
 *
 * @module trihedron/gltf
 */
export { type BakeOptions, bakeGlb } from './bake/bake.js';
export { loadModel } from './load.js';
export type { FileBytes, LoadOptions, SideFiles } from './sources/source-types.js';
