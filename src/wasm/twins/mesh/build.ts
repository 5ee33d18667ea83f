import type { KernelMemory } from '../../memory.js';
import {
  EVEN_DEPTH,
  LEAF,
  LEAF_SIZE,
  NODE_BYTES,
  NODE_CHILDREN,
  TREE_TRIANGLES,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from './tree-layout.js';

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

  let nodeCount = 0;
  const buildNode = (whole: Uint32Array, depth: number): number => {
    const offset = nodeCount++ * NODE_BYTES;
    const runs = [whole];
    while (runs.length < 4 && runs[0].length > LEAF_SIZE) {
      const [run] = runs;
      const middle = (depth < EVEN_DEPTH && splitRun(run, centers) % run.length) || run.length >>> 1;
      runs.splice(0, 1, run.subarray(0, middle), run.subarray(middle));
      runs.sort((a, b) => b.length - a.length);
    }
    for (let lane = 0; lane < 4; lane++) {
      const run = runs[lane] ?? order.subarray(0, 0);
      const leaf = (run.byteOffset / 4) * TRIANGLE_BYTES + LEAF + run.length;
      uint32[((nodes + offset + NODE_CHILDREN) >>> 2) + lane] =
        run.length > LEAF_SIZE ? buildNode(run, depth + 1) : leaf;
    }
    return offset;
  };
  buildNode(order, 0);

  const triangles = uint32[(tree + TREE_TRIANGLES) >>> 2] >>> 2;
  order.forEach((number, place) => {
    for (let corner = 0; corner < 3; corner++)
      uint32[triangles + place * 4 + corner] = corners[number * 3 + corner] * 12;
    uint32[triangles + place * 4 + 3] = number;
  });
  return nodeCount;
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
