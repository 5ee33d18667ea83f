import * as layout from '../../wasm/layouts/clusters.js';
import type { ModelMesh } from '../model/model-types.js';

/** A sort key is a place on a curve through a grid, and then a triangle's index, in the 53 bits of a double. */
const GRID = 512;
const INDEX_SPAN = 1 << 26;

/** Clusters in the kernels' layout, and how many bytes into them the one that holds all the rest begins. */
export interface Clusters {
  readonly words: Uint32Array;
  readonly root: number;
}

/** One cluster of all the mesh's vertices, with no triangles. */
export function buildHull(mesh: ModelMesh, skinned: boolean): Clusters {
  const writer = new ClusterWriter(mesh, skinned);
  for (let vertex = 0; vertex < mesh.attributes.positions.length / 3; vertex++) writer.addVertex(vertex);
  return writer.finish(writer.write(0, 0));
}

/** A binary tree of clusters of neighbouring triangles, of which the mesh has at least one. No pose changes it. */
export function buildTree(mesh: ModelMesh, skinned: boolean): Clusters {
  const writer = new ClusterWriter(mesh, skinned);
  const triangles = new Uint32Array(mesh.indices.length / 3).map((_, index) => index);
  const places = new Uint32Array(triangles.length);

  // Each level uses up a bit of the places or halves the range, and the grid can only shrink as far as floats do.
  const build = (start: number, end: number): number => {
    if (end - start <= layout.LEAF_TRIANGLES) return writer.writeLeaf(triangles.subarray(start, end), mesh.indices);
    // One far triangle crowds all the others into a cell, so those that share a cell get a grid of their own.
    if (places[start] === places[end - 1])
      sortTriangles(mesh, triangles.subarray(start, end), places.subarray(start, end));
    const middle = split(places, start, end);
    const first = build(start, middle);
    const second = build(middle, end);
    writer.addCluster(first);
    writer.addCluster(second);
    return writer.write(first, second);
  };
  return writer.finish(build(0, triangles.length));
}

/** Orders triangles along Morton's curve, on which any run lies close together, and writes their places on it. */
function sortTriangles(
  { indices, attributes: { positions } }: ModelMesh,
  triangles: Uint32Array,
  places: Uint32Array,
): void {
  const middle = (triangle: number, axis: number) =>
    positions[indices[triangle * 3] * 3 + axis] +
    positions[indices[triangle * 3 + 1] * 3 + axis] +
    positions[indices[triangle * 3 + 2] * 3 + axis];
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const triangle of triangles) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], middle(triangle, axis));
      max[axis] = Math.max(max[axis], middle(triangle, axis));
    }
  }
  const size = Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]) || 1;
  const keys = new Float64Array(triangles).map((triangle) => {
    let place = 0;
    for (let axis = 0; axis < 3; axis++) {
      const cell = Math.min(GRID - 1, ((middle(triangle, axis) - min[axis]) / size) * GRID);
      for (let bit = 0; 1 << bit < GRID; bit++) place |= ((cell >> bit) & 1) << (bit * 3 + axis);
    }
    return place * INDEX_SPAN + triangle;
  });
  keys.sort();
  keys.forEach((key, index) => {
    triangles[index] = key % INDEX_SPAN;
    places[index] = key / INDEX_SPAN;
  });
}

/** Where the highest bit in which a range's places differ turns on, or its middle if they are all one. */
function split(places: Uint32Array, start: number, end: number): number {
  const difference = places[start] ^ places[end - 1];
  if (difference === 0) return (start + end) >>> 1;
  const bit = 1 << (31 - Math.clz32(difference));
  let middle = start + 1;
  while ((places[middle] & bit) === 0) middle++;
  return middle;
}

/** Gathers a box for each joint, and writes them out as a cluster. A cluster is known by its offset in bytes. */
class ClusterWriter {
  readonly #positions: Float32Array;
  readonly #joints: Uint16Array | undefined;
  readonly #weights: Float32Array | undefined;
  readonly #boxes = new Map<number, number[]>();
  #words = new Uint32Array(256);
  #doubles = new Float64Array(this.#words.buffer);
  #end = 0;

  constructor({ attributes }: ModelMesh, skinned: boolean) {
    this.#positions = attributes.positions;
    this.#joints = skinned ? attributes.joints : undefined;
    this.#weights = attributes.weights;
  }

  addVertex(vertex: number): void {
    const [joints, weights, positions] = [this.#joints, this.#weights, this.#positions];
    if (!joints || !weights) {
      this.#grow(0, positions, vertex * 3);
      return;
    }
    const influences = (joints.length * 3) / positions.length;
    for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
      if (weights[at] > 0) this.#grow(joints[at], positions, vertex * 3);
    }
  }

  addCluster(cluster: number): void {
    for (let index = 0; index < this.#words[(cluster + layout.CLUSTER_BOX_COUNT) / 4]; index++) {
      const box = cluster + layout.CLUSTER_BYTES + index * layout.BOX_BYTES;
      const joint = this.#words[(box + layout.BOX_JOINT) / 4];
      this.#grow(joint, this.#doubles, (box + layout.BOX_MIDDLE) / 8, (box + layout.BOX_HALF) / 8);
    }
  }

  writeLeaf(triangles: Uint32Array, indices: ArrayLike<number>): number {
    const vertices: number[] = [];
    const records: number[] = [];
    for (const triangle of triangles) {
      let corners = 0;
      for (let corner = 0; corner < 3; corner++) {
        const vertex = indices[triangle * 3 + corner];
        if (!vertices.includes(vertex)) vertices.push(vertex);
        corners |= vertices.indexOf(vertex) << (8 * corner);
      }
      records.push(triangle, corners);
    }
    for (const vertex of vertices) this.addVertex(vertex);
    const leaf = this.write(0, 0, vertices.concat(records));
    this.#words[(leaf + layout.CLUSTER_TRIANGLE_COUNT) / 4] = triangles.length;
    this.#words[(leaf + layout.CLUSTER_VERTEX_COUNT) / 4] = vertices.length;
    return leaf;
  }

  /** Writes what was added since the last cluster, and after it some words. */
  write(first: number, second: number, tail: readonly number[] = []): number {
    const cluster = this.#end;
    let at = cluster + layout.CLUSTER_BYTES;
    this.#reserve(at + this.#boxes.size * layout.BOX_BYTES + Math.ceil(tail.length / 2) * 8);
    const words = this.#words;
    words[(cluster + layout.CLUSTER_FIRST) / 4] = cluster - first;
    words[(cluster + layout.CLUSTER_SECOND) / 4] = cluster - second;
    words[(cluster + layout.CLUSTER_BOX_COUNT) / 4] = this.#boxes.size;
    for (const [joint, box] of this.#boxes) {
      for (let axis = 0; axis < 3; axis++) {
        const half = (box[axis + 3] - box[axis]) / 2;
        this.#doubles[(at + layout.BOX_MIDDLE) / 8 + axis] = box[axis] + half;
        this.#doubles[(at + layout.BOX_HALF) / 8 + axis] = half + (Math.abs(box[axis]) + half) * 1e-9;
      }
      words[(at + layout.BOX_JOINT) / 4] = joint;
      at += layout.BOX_BYTES;
    }
    words.set(tail, at / 4);
    this.#boxes.clear();
    return cluster;
  }

  finish(root: number): Clusters {
    return { words: this.#words.subarray(0, this.#end / 4), root };
  }

  /** Adds a box by the elements at which its middle and its half size begin, or else a point. */
  #grow(joint: number, numbers: ArrayLike<number>, middle: number, half = -1): void {
    let box = this.#boxes.get(joint);
    if (!box) {
      box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
      this.#boxes.set(joint, box);
    }
    for (let axis = 0; axis < 3; axis++) {
      const reach = half < 0 ? 0 : numbers[half + axis];
      box[axis] = Math.min(box[axis], numbers[middle + axis] - reach);
      box[axis + 3] = Math.max(box[axis + 3], numbers[middle + axis] + reach);
    }
  }

  #reserve(end: number): void {
    this.#end = end;
    if (end <= this.#words.byteLength) return;
    const grown = new Uint32Array(end / 2);
    grown.set(this.#words);
    this.#words = grown;
    this.#doubles = new Float64Array(grown.buffer);
  }
}
