import type { Untagged } from '../types/index.js';
import type { SpaceTag } from '../types/tags.js';

/**
 * The numbers of each vertex, in any typed or plain array: tightly packed, or interleaved with others.
 * `offset` and `stride` count elements, not bytes. `count` is the number of vertices: as many as fit unless given.
 */
export type MeshAttribute =
  | ArrayLike<number>
  | { readonly array: ArrayLike<number>; readonly offset?: number; readonly stride: number; readonly count?: number };

/** Triangles over a list of vertices. Give it a `Space`, and its rays, hits and centroid are checked against that. */
export interface Mesh<Space = Untagged> extends SpaceTag<'mesh', Space, Untagged> {
  /** Three numbers a vertex, each finite and at most 1e36 in size. */
  readonly positions: MeshAttribute;
  /** Three vertices a triangle, counter-clockwise from the front. Without it, the vertices are taken in order. */
  readonly indices?: ArrayLike<number> | null;
}

/** A mesh with texture coordinates. */
export interface TexturedMesh<Space = Untagged> extends Mesh<Space> {
  /** Two numbers a vertex. */
  readonly uvs: MeshAttribute;
  /** Three numbers a vertex, of any length; those of `vertexNormals` unless given. */
  readonly normals?: MeshAttribute | null;
}
