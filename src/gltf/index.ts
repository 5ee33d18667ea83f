/**
 * glTF in and out: a file becomes a `Model`, a pose becomes a still `.glb`, and clips are added to a file.
 *
 * @module trihedron/gltf
 */
export { type BakeOptions, bakeGlb } from './bake/bake.js';
export { loadModel } from './load.js';
export type { FileBytes, LoadOptions, SideFiles } from './sources/source-types.js';
export { type WriteClipsOptions, writeClips } from './write/write-clips.js';
