import { rangeError } from '../errors/index.js';
import { Blocks } from '../wasm/blocks.js';
import { privateHeap } from '../wasm/heap.js';
import {
  BUILD_BYTES,
  ITEM_BYTES,
  NODE_ALIGNMENT,
  NODE_AXIS,
  NODE_BYTES,
  NODE_LOOKAHEAD,
  TREE_BYTES,
  TREE_CENTER,
  TREE_NODES,
  TREE_RADIUS,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from '../wasm/layouts/tree.js';
import { meshKernels } from '../wasm/modules/mesh.js';
import type { Query } from './query.js';
import { checkValues, type Floats, LARGEST_COORDINATE } from './read.js';

/** A `Bvh`'s data in the private memory. */
export class Tree {
  /** How many refits there have been, of any tree. What keeps a tree's bounds need not look again until it rises. */
  static refits = 0;
  /** `refits` after its own last one, or 0 if it has had none or is disposed. */
  lastRefit = 0;
  readonly memory = privateHeap().memory;
  readonly kernels = meshKernels.on(this.memory);
  /** Points at the header, which is also the record of each query. */
  readonly header: number;
  readonly #blocks = new Blocks();
  readonly #vertexCount: number;
  #doubles = 0;

  /** The indices must have been checked. The positions are checked here, where it is quicker. */
  constructor(caller: string, positions: Floats, indices: Uint32Array) {
    this.#vertexCount = positions.length / 3;
    this.header = this.#blocks.allocate(TREE_BYTES);
    try {
      this.#allocate(TREE_VERTICES, positions.length * 4 + 4);
      this.#place(caller, positions);
      this.#build(indices);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Changes nothing if it throws. */
  refit(caller: string, positions: Floats): void {
    if (positions.length !== this.#vertexCount * 3) {
      const [length, expected] = [positions.length / 3, this.#vertexCount];
      const reason = `there are ${length} vertices, but the tree was built on ${expected}. Build a new one.`;
      throw rangeError('wrong-length', caller, reason, { length, expected });
    }
    this.#place(caller, positions);
    this.kernels.refitTree(this.header);
    this.lastRefit = ++Tree.refits;
  }

  /**
   * Puts a query to the triangles, going on from what it has found so far. With a `placement`, an affine matrix that the
   * caller has checked, they are tested where that puts them, and a mirror keeps their fronts. Hits take `object`.
   */
  search(query: Query, placement?: ArrayLike<number>, object = 0): void {
    query.label(object, 0);
    query.place(placement);
    this.kernels.searchTree(this.header, query.record, placement ? 1 : 0);
  }

  /** Writes the two corners of a box that holds the triangles, which is empty if there are none. */
  bounds(out: number[]): number[] {
    const { float32, float64, uint32 } = this.memory;
    const root = uint32[(this.header + TREE_NODES) >>> 2];
    // The boxes were rounded to singles.
    const margin = 1.2e-7 * float64[(this.header + TREE_RADIUS) >>> 3] + 2e-45;
    for (let axis = 0; axis < 3; axis++) {
      const center = float64[((this.header + TREE_CENTER) >>> 3) + axis];
      const sides = (root + axis * NODE_AXIS) >>> 2;
      const pad = margin + 1e-15 * Math.abs(center);
      out[axis] = center + Math.min(...float32.subarray(sides, sides + 4)) - pad;
      out[axis + 3] = center + Math.max(...float32.subarray(sides + 4, sides + 8)) + pad;
    }
    return out;
  }

  dispose(): void {
    this.lastRefit = 0;
    this.#blocks.dispose();
  }

  #place(caller: string, positions: Floats): void {
    const wide = positions instanceof Float64Array;
    if (wide) this.#doubles ||= this.#blocks.allocate(positions.byteLength);
    const source = privateHeap().store(positions);
    const placed = wide
      ? this.kernels.placeDoubles(this.header, source, this.#vertexCount, LARGEST_COORDINATE, this.#doubles)
      : this.kernels.placeSingles(this.header, source, this.#vertexCount, LARGEST_COORDINATE);
    privateHeap().free(source);
    if (!placed) checkValues(caller, 'positions', positions, 3);
  }

  #build(indices: Uint32Array): void {
    const { header, kernels, memory } = this;
    const count = indices.length / 3;
    const scratch = new Blocks();
    try {
      const work = scratch.allocate(BUILD_BYTES + count * ITEM_BYTES);
      const corners = scratch.store(indices);
      // A node has four children or more than four triangles, so there is at most one for every three triangles.
      const mostNodes = Math.floor(count / 3) + 1;
      const nodes = scratch.allocate(mostNodes * (NODE_BYTES + NODE_ALIGNMENT) + count * TRIANGLE_BYTES);
      const bytes = kernels.buildTree(header, corners, count, nodes, work);
      const kept = this.#allocate(TREE_NODES, bytes + NODE_LOOKAHEAD);
      memory.uint8.copyWithin(kept, nodes, nodes + bytes);
    } finally {
      scratch.dispose();
    }
    kernels.refitTree(header);
  }

  /** Allocates a block, and points a field of the header at it. */
  #allocate(field: number, bytes: number): number {
    const pointer = this.#blocks.allocate(bytes);
    this.memory.uint32[(this.header + field) >>> 2] = pointer;
    return pointer;
  }
}
