import type { KernelMemory } from '../../memory.js';
import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_BYTES,
  NODE_CHILDREN,
  NODE_MAX,
  TREE_NODES,
  TREE_TRIANGLES,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from './tree-layout.js';

export function refitTree({ float32, uint32 }: KernelMemory, tree: number, nodeCount: number): void {
  const nodes = uint32[(tree + TREE_NODES) >>> 2];
  const triangles = uint32[(tree + TREE_TRIANGLES) >>> 2];
  const vertices = uint32[(tree + TREE_VERTICES) >>> 2];
  for (let node = nodes + (nodeCount - 1) * NODE_BYTES; node >= nodes; node -= NODE_BYTES) {
    for (let lane = 0; lane < 4; lane++) {
      const child = uint32[((node + NODE_CHILDREN) >>> 2) + lane];
      const first = (triangles + (child & -TRIANGLE_BYTES)) >>> 2;
      for (let axis = 0; axis < 3; axis++) {
        let least = Infinity;
        let greatest = -Infinity;
        if (child & LEAF) {
          for (let word = 0; word < (child & LEAF_COUNT) * 4; word++) {
            if (word % 4 === 3) continue;
            const value = float32[((vertices + uint32[first + word]) >>> 2) + axis];
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
          }
        } else {
          for (let below = nodes + child + axis * NODE_AXIS, left = 4; left > 0; below += 4, left--) {
            least = Math.min(least, float32[below >>> 2]);
            greatest = Math.max(greatest, float32[(below + NODE_MAX) >>> 2]);
          }
        }
        float32[((node + axis * NODE_AXIS) >>> 2) + lane] = least;
        float32[((node + axis * NODE_AXIS + NODE_MAX) >>> 2) + lane] = greatest;
      }
    }
  }
}
