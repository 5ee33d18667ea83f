import {
  BUILD_BYTES,
  EVEN_DEPTH,
  ITEM_BYTES,
  LEAF,
  LEAF_SIZE,
  NODE_BYTES,
  NODE_CHILDREN,
  TREE_TRIANGLES,
  TREE_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_NUMBER,
} from '../../twins/mesh/tree-layout';
import { BINS_BYTES, measureRun, RUN_AREA, RUN_BYTES, RUN_END, RUN_START, splitRun } from './split';

/** An item's fourth lane holds its triangle's number. This bit keeps that from being a subnormal single, which is slow. */
const NORMAL_BIT = 0x40000000;

/**
 * Groups `count` triangles, whose `indices` have been checked. Writes the tree's triangles, and at `nodes` the children
 * of each node, but not their boxes. Gives the number of nodes.
 */
export function buildTree(tree: usize, indices: usize, count: u32, nodes: usize, work: usize): u32 {
  const vertices = load<usize>(tree, TREE_VERTICES);
  const items = work + BUILD_BYTES;
  const end = items + count * ITEM_BYTES;
  for (let number: u32 = 0; number < count; number++) {
    const corners = indices + number * 12;
    const a = v128.load(vertices + load<u32>(corners) * 12);
    const b = v128.load(vertices + load<u32>(corners, 4) * 12);
    const c = v128.load(vertices + load<u32>(corners, 8) * 12);
    const item = items + number * ITEM_BYTES;
    v128.store(item, i32x4.replace_lane(f32x4.pmin(a, f32x4.pmin(b, c)), 3, number | NORMAL_BIT));
    v128.store(item, i32x4.replace_lane(f32x4.pmax(a, f32x4.pmax(b, c)), 3, 0), 16);
  }

  measureRun(work + BINS_BYTES, items, end);
  const nodeBytes = buildNode(nodes, 0, work, 0);

  let triangle = load<usize>(tree, TREE_TRIANGLES);
  for (let item = items; item < end; item += ITEM_BYTES, triangle += TRIANGLE_BYTES) {
    const number = load<u32>(item, 12) ^ NORMAL_BIT;
    v128.store(triangle, i32x4.mul(v128.load(indices + number * 12), i32x4.splat(12)));
    store<u32>(triangle, number, TRIANGLE_NUMBER);
  }
  return nodeBytes / NODE_BYTES;
}

/** Makes the node at `offset` of the first of this depth's four runs, then those below it. Gives the next free offset. */
function buildNode(nodes: usize, offset: u32, work: usize, depth: u32): u32 {
  const runs = work + BINS_BYTES + depth * 4 * RUN_BYTES;
  const even = depth >= u32(EVEN_DEPTH);
  let runCount: u32 = 1;
  for (; runCount < 4; runCount++) {
    const run = largestRun(runs, runCount, even);
    if (run === 0) break;
    const start = load<usize>(run, RUN_START);
    const end = load<usize>(run, RUN_END);
    let middle = even ? start : splitRun(run, work);
    if (middle === start || middle === end) middle = start + (itemsIn(run) >> 1) * ITEM_BYTES;
    measureRun(run, start, middle);
    measureRun(runs + runCount * RUN_BYTES, middle, end);
  }

  let free = offset + NODE_BYTES;
  for (let lane: u32 = 0; lane < 4; lane++) {
    const run = runs + lane * RUN_BYTES;
    let child: u32 = LEAF;
    if (lane < runCount && itemsIn(run) <= u32(LEAF_SIZE)) {
      const first = u32(load<usize>(run, RUN_START) - work - BUILD_BYTES) / ITEM_BYTES;
      child = first * TRIANGLE_BYTES + LEAF + itemsIn(run);
    } else if (lane < runCount) {
      for (let part = 0; part < RUN_BYTES; part += 16) v128.store(runs + 4 * RUN_BYTES + part, v128.load(run + part));
      child = free;
      free = buildNode(nodes, free, work, depth + 1);
    }
    store<u32>(nodes + offset + lane * 4, child, NODE_CHILDREN);
  }
  return free;
}

/** Of the runs that are too long for a leaf, that of the largest area, or else count. Gives 0 if there is none. */
function largestRun(runs: usize, runCount: u32, byCount: bool): usize {
  let largest: usize = 0;
  let largestSize: f64 = -1;
  for (let run = runs; run < runs + runCount * RUN_BYTES; run += RUN_BYTES) {
    // Among equal areas, as of coincident triangles, the count decides.
    const count = f64(itemsIn(run));
    const size = byCount ? count : (load<f64>(run, RUN_AREA) + 1e-200) * (1 + 1e-12 * count);
    if (count > LEAF_SIZE && size > largestSize) {
      largest = run;
      largestSize = size;
    }
  }
  return largest;
}

function itemsIn(run: usize): u32 {
  return u32(load<usize>(run, RUN_END) - load<usize>(run, RUN_START)) / ITEM_BYTES;
}
