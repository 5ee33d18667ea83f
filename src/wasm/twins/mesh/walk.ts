import { RAY_FAR, RAY_ORIGIN } from '../../layouts/ray.js';
import {
  LEAF,
  LEAF_COUNT,
  NODE_CHILDREN,
  TREE_CENTER,
  TREE_DOUBLES,
  TREE_NODES,
  TREE_RADIUS,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';

/** Tests one triangle against the record, and keeps the nearer hit. */
type TriangleTest = (
  memory: KernelMemory,
  record: number,
  positions: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
  triangle: number,
) => unknown;

/** The query's origin as the boxes measure it, and a margin for a box's side that covers every rounding. */
export function localQuery({ float64 }: KernelMemory, tree: number) {
  const at = tree >>> 3;
  const origin = [0, 1, 2].map((axis) => float64[at + RAY_ORIGIN / 8 + axis] - float64[at + TREE_CENTER / 8 + axis]);
  const reach = Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]) + float64[at + TREE_RADIUS / 8];
  return { origin, margin: (side: number) => Math.abs(side) * 1.2e-7 + reach * 4e-15 + 2e-38 };
}

/**
 * Tests the triangles of every box that may hold a nearer hit. `nearness` takes a pointer to a box's least x, and gives
 * NaN for a box that is missed.
 */
export function walk(
  memory: KernelMemory,
  tree: number,
  record: number,
  nearness: (box: number) => number,
  test: TriangleTest,
): void {
  const { float32, float64, uint32 } = memory;
  const nodes = uint32[(tree + TREE_NODES) >>> 2];
  const doubles = uint32[(tree + TREE_DOUBLES) >>> 2];
  const positions = doubles ? float64 : float32;
  const first = doubles ? doubles >>> 3 : uint32[(tree + TREE_VERTICES) >>> 2] >>> 2;
  const corner = (word: number) => first + (uint32[word] >>> 2);

  const stack = [{ child: 0, near: 0 }];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { child, near } = entry;
    if (near > float64[(record + RAY_FAR) >>> 3]) continue;
    if (child & LEAF) {
      let word = (nodes + (child & -TRIANGLE_BYTES)) >>> 2;
      for (let left = child & LEAF_COUNT; left > 0; left--, word += 4) {
        test(memory, record, positions, corner(word), corner(word + 1), corner(word + 2), uint32[word + 3]);
      }
      continue;
    }
    const bottom = stack.length;
    for (let box = nodes + child; box < nodes + child + 16; box += 4) {
      const next = { child: uint32[(box + NODE_CHILDREN) >>> 2], near: nearness(box) };
      if ((next.child & (LEAF | LEAF_COUNT)) === LEAF || Number.isNaN(next.near)) continue;
      let at = stack.length;
      for (; at > bottom && stack[at - 1].near < next.near; at--) stack[at] = stack[at - 1];
      stack[at] = next;
    }
  }
}
