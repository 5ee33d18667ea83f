import {
  BUILD_BYTES,
  EVEN_DEPTH,
  ITEM_BYTES,
  LEAF,
  LEAF_SIZE,
  NODE_ALIGNMENT,
  NODE_BYTES,
  NODE_CHILDREN,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from '../../layouts/tree';
import { BINS_BYTES, measureRun, RUN_AREA, RUN_BYTES, RUN_END, RUN_START, splitRun } from './split';

/** An item's fourth lane holds its triangle's number. This bit keeps that from being a subnormal single, which is slow. */
const NORMAL_BIT = 0x40000000;

/**
 * Groups `count` triangles, whose `indices` have been checked. Writes the nodes and their triangles at `nodes`, but not
 * their boxes, and gives their size in bytes.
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
  return buildNode(nodes, 0, indices, work, 0);
}

/** Makes the node at `offset` of the first of this depth's four runs, then those below it. Gives the next free offset. */
function buildNode(nodes: usize, offset: u32, indices: usize, work: usize, depth: u32): u32 {
  const runs = work + BINS_BYTES + depth * 4 * RUN_BYTES;
  const even = depth >= u32(EVEN_DEPTH);
  let runCount: u32 = 1;
  for (; runCount < 4; runCount++) {
    // A lane costs the same empty or full, so those that are left over go to split the leaves further.
    const run = largestRun(runs, runCount, even, LEAF_SIZE) || largestRun(runs, runCount, even, 2);
    if (run === 0) break;
    const start = load<usize>(run, RUN_START);
    const end = load<usize>(run, RUN_END);
    let middle = even ? start : splitRun(run, work);
    if (middle === start || middle === end) middle = start + (itemsIn(run) >> 1) * ITEM_BYTES;
    measureRun(run, start, middle);
    measureRun(runs + runCount * RUN_BYTES, middle, end);
  }

  const children = nodes + offset + NODE_CHILDREN;
  v128.store(children, i32x4.splat(LEAF));
  let free = offset + NODE_BYTES;
  for (let lane: u32 = 0; lane < runCount; lane++) {
    const run = runs + lane * RUN_BYTES;
    if (itemsIn(run) > u32(LEAF_SIZE)) continue;
    store<u32>(children + lane * 4, free + LEAF + itemsIn(run));
    for (let item = load<usize>(run, RUN_START); item < load<usize>(run, RUN_END); item += ITEM_BYTES) {
      const number = load<u32>(item, 12) ^ NORMAL_BIT;
      const corners = i32x4.mul(v128.load(indices + number * 12), i32x4.splat(12));
      v128.store(nodes + free, i32x4.replace_lane(corners, 3, number));
      free += TRIANGLE_BYTES;
    }
  }
  free = (free + NODE_ALIGNMENT - 1) & -NODE_ALIGNMENT;
  for (let lane: u32 = 0; lane < runCount; lane++) {
    const run = runs + lane * RUN_BYTES;
    if (itemsIn(run) <= u32(LEAF_SIZE)) continue;
    for (let part = 0; part < RUN_BYTES; part += 16) v128.store(runs + 4 * RUN_BYTES + part, v128.load(run + part));
    store<u32>(children + lane * 4, free);
    free = buildNode(nodes, free, indices, work, depth + 1);
  }
  return free;
}

/** Of the runs with more items than `longerThan`, that of the largest area, or else count. Gives 0 if there is none. */
function largestRun(runs: usize, runCount: u32, byCount: bool, longerThan: f64): usize {
  let largest: usize = 0;
  let largestSize: f64 = -1;
  for (let run = runs; run < runs + runCount * RUN_BYTES; run += RUN_BYTES) {
    // Among equal areas, as of coincident triangles, the count decides.
    const count = f64(itemsIn(run));
    const size = byCount ? count : (load<f64>(run, RUN_AREA) + 1e-200) * (1 + 1e-12 * count);
    if (count > longerThan && size > largestSize) {
      largest = run;
      largestSize = size;
    }
  }
  return largest;
}

function itemsIn(run: usize): u32 {
  return u32(load<usize>(run, RUN_END) - load<usize>(run, RUN_START)) / ITEM_BYTES;
}
