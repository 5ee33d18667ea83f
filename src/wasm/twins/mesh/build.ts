import {
  EVEN_DEPTH,
  LEAF,
  LEAF_SIZE,
  NODE_BYTES,
  NODE_CHILDREN,
  TREE_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_NUMBER,
} from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';

/** It cuts each run in the middle of its longest side, so its tree is not the kernel's. No hit depends on the tree. */
export function buildTree(
  { float32, uint32 }: KernelMemory,
  tree: number,
  indices: number,
  count: number,
  nodes: number,
  _work: number,
): number {
  const vertices = uint32[(tree + TREE_VERTICES) >>> 2] >>> 2;
  const corners = uint32.subarray(indices >>> 2, (indices >>> 2) + count * 3);
  const centers = new Float64Array(count * 3);
  corners.forEach((vertex, corner) => {
    for (let axis = 0; axis < 3; axis++) centers[corner - (corner % 3) + axis] += float32[vertices + vertex * 3 + axis];
  });
  const order = new Uint32Array(count).map((_, number) => number);

  let free = 0;
  const buildLeaf = (run: Uint32Array): number => {
    const leaf = free + LEAF + run.length;
    for (const number of run) {
      const at = (nodes + free) >>> 2;
      for (let corner = 0; corner < 3; corner++) uint32[at + corner] = corners[number * 3 + corner] * 12;
      uint32[at + TRIANGLE_NUMBER / 4] = number;
      free += TRIANGLE_BYTES;
    }
    return leaf;
  };
  const buildNode = (whole: Uint32Array, depth: number): number => {
    const runs = [whole];
    while (runs.length < 4 && runs[0].length > LEAF_SIZE) {
      const [run] = runs;
      const middle = (depth < EVEN_DEPTH && splitRun(run, centers) % run.length) || run.length >>> 1;
      runs.splice(0, 1, run.subarray(0, middle), run.subarray(middle));
      runs.sort((a, b) => b.length - a.length);
    }
    const node = free;
    const children = (nodes + node + NODE_CHILDREN) >>> 2;
    free += NODE_BYTES;
    uint32.fill(LEAF, children, children + 4);
    runs.reverse().forEach((run, lane) => {
      uint32[children + lane] = run.length > LEAF_SIZE ? buildNode(run, depth + 1) : buildLeaf(run);
    });
    return node;
  };
  buildNode(order, 0);
  return free;
}

/** Orders the run, and gives how many of its triangles are below the cut. */
function splitRun(run: Uint32Array, centers: Float64Array): number {
  let longest = 0;
  let longestSide = -1;
  let cut = 0;
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let place = 0; place < run.length; place++) {
      least = Math.min(least, centers[run[place] * 3 + axis]);
      greatest = Math.max(greatest, centers[run[place] * 3 + axis]);
    }
    if (greatest - least > longestSide) {
      longest = axis;
      longestSide = greatest - least;
      cut = (least + greatest) / 2;
    }
  }
  let below = 0;
  for (let place = 0; place < run.length; place++) {
    const number = run[place];
    if (centers[number * 3 + longest] >= cut) continue;
    run[place] = run[below];
    run[below++] = number;
  }
  return below;
}
