import * as layout from '../../wasm/layouts/clusters.js';
import type { ModelMesh } from '../model/model-types.js';
import { findRepeats } from '../model/repeats.js';
import { TriangleSplitter } from './triangle-splitter.js';

/** Below this depth a range is just halved, so that no mesh makes a tree that overflows a stack. */
const MOST_SPLITS = 64;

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
  const splitter = new TriangleSplitter(mesh);
  const { triangles } = splitter;
  // Meshes repeat a vertex at each hard edge and seam, and a query need pose it only once.
  const { positions, joints, weights } = mesh.attributes;
  const offsets = mesh.targets.map((target) => target.positions);
  const firsts = findRepeats(positions.length / 3, [positions, joints, weights, ...offsets]);
  const indices = Uint32Array.from(mesh.indices, (vertex) => firsts[vertex]);
  const build = (start: number, end: number, depth: number): number => {
    if (end - start <= layout.LEAF_TRIANGLES) return writer.writeLeaf(triangles.subarray(start, end), indices);
    const middle = depth < MOST_SPLITS ? splitter.split(start, end) : (start + end) >>> 1;
    const first = build(start, middle, depth + 1);
    const second = build(middle, end, depth + 1);
    writer.addCluster(first);
    writer.addCluster(second);
    return writer.write(first, second);
  };
  return writer.finish(build(0, triangles.length, 0));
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
