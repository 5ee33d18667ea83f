import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_CHILDREN,
  NODE_MAX,
  TREE_NODES,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';

export function refitTree({ float32, uint32 }: KernelMemory, tree: number): void {
  const nodes = uint32[(tree + TREE_NODES) >>> 2];
  const vertices = uint32[(tree + TREE_VERTICES) >>> 2];

  /** Widens one side of the box at `box` to take in the singles at `least` and `greatest`. */
  const widen = (box: number, least: number, greatest: number) => {
    float32[box >>> 2] = Math.min(float32[box >>> 2], float32[least >>> 2]);
    float32[(box + NODE_MAX) >>> 2] = Math.max(float32[(box + NODE_MAX) >>> 2], float32[greatest >>> 2]);
  };

  const fitNode = (node: number) => {
    for (let lane = node; lane < node + 16; lane += 4) {
      const child = uint32[(lane + NODE_CHILDREN) >>> 2];
      const below = nodes + ((child & -TRIANGLE_BYTES) >>> 0);
      if (!(child & LEAF)) fitNode(below);
      for (let axis = 0; axis < 3; axis++) {
        const box = lane + axis * NODE_AXIS;
        float32[box >>> 2] = Infinity;
        float32[(box + NODE_MAX) >>> 2] = -Infinity;
        if (child & LEAF) {
          for (let word = 0; word < (child & LEAF_COUNT) * 4; word++) {
            const coordinate = vertices + uint32[(below >>> 2) + word] + axis * 4;
            if (word % 4 < 3) widen(box, coordinate, coordinate);
          }
        } else {
          const sides = below + axis * NODE_AXIS;
          for (let side = sides; side < sides + 16; side += 4) widen(box, side, side + NODE_MAX);
        }
      }
    }
  };
  fitNode(nodes);
}
