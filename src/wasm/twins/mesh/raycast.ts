import { RAY_DIRECTION, RAY_LENGTH, RAY_NEAR } from '../../layouts/ray.js';
import { NODE_AXIS, NODE_MAX } from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';
import { intersectTriangle, prepareRay } from './triangle.js';
import { localQuery, walk } from './walk.js';

export function raycast(memory: KernelMemory, tree: number): void {
  const { float32, float64 } = memory;
  prepareRay(memory, tree);
  const { origin, margin } = localQuery(memory, tree);
  const at = tree >>> 3;
  const slopes = [0, 1, 2].map((axis) => float64[at + RAY_LENGTH / 8] / float64[at + RAY_DIRECTION / 8 + axis]);

  const entryDistance = (box: number) => {
    let enter = float64[at + RAY_NEAR / 8];
    let leave = Number.MAX_VALUE;
    for (let axis = 0; axis < 3; axis++) {
      const least = float32[(box + axis * NODE_AXIS) >>> 2];
      const greatest = float32[(box + axis * NODE_AXIS + NODE_MAX) >>> 2];
      const toLeast = (least - margin(least) - origin[axis]) * slopes[axis];
      const toGreatest = (greatest + margin(greatest) - origin[axis]) * slopes[axis];
      // 0·∞ comes only of a ray at the very edge of the margin, which may as well miss.
      enter = Math.max(enter, Math.min(toLeast, toGreatest));
      leave = Math.min(leave, Math.max(toLeast, toGreatest));
    }
    return enter <= leave ? enter : Number.NaN;
  };
  walk(memory, tree, tree, entryDistance, intersectTriangle);
}
