import { CORNER_BYTES, QUERY_CORNERS, QUERY_PLACEMENT, QUERY_SWAPPED } from '../../layouts/query.js';
import { NODE_AXIS, NODE_MAX, TREE_CENTER } from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';
import { nearnessOfBox } from '../../probe.js';
import { prepareQuery, testTriangle } from './query.js';
import { walk } from './walk.js';

export function searchTree(memory: KernelMemory, tree: number, query: number, placed: number): void {
  const { float32, float64, uint32 } = memory;
  const matrix = (query + QUERY_PLACEMENT) >>> 3;
  const cell = (row: number, column: number) => (placed ? float64[matrix + column * 4 + row] : +(row === column));
  prepareQuery(memory, query);

  const box = new Float64Array(6);
  const nearness = (lane: number) => {
    for (let row = 0; row < 3; row++) box[row] = box[row + 3] = cell(row, 3);
    for (let axis = 0; axis < 3; axis++) {
      const center = float64[((tree + TREE_CENTER) >>> 3) + axis];
      const least = float32[(lane + axis * NODE_AXIS) >>> 2];
      const greatest = float32[(lane + axis * NODE_AXIS + NODE_MAX) >>> 2];
      const margin = 1.2e-7 * Math.max(-least, greatest) + 1e-15 * Math.abs(center) + 2e-45;
      for (let row = 0; row < 3; row++) {
        const low = cell(row, axis) * (center + least - margin);
        const high = cell(row, axis) * (center + greatest + margin);
        box[row] += Math.min(low, high);
        box[row + 3] += Math.max(low, high);
      }
    }
    const distance = nearnessOfBox(memory, query, box, 0);
    return distance < Infinity ? distance : Number.NaN;
  };

  const placeCorner = (positions: ArrayLike<number>, from: number, corner: number) => {
    const out = (query + QUERY_CORNERS + corner * CORNER_BYTES) >>> 3;
    for (let row = 0; row < 3; row++) {
      float64[out + row] = placed
        ? cell(row, 0) * positions[from] +
          cell(row, 1) * positions[from + 1] +
          cell(row, 2) * positions[from + 2] +
          cell(row, 3)
        : positions[from + row];
    }
  };
  const swap = uint32[(query + QUERY_SWAPPED) >>> 2];
  walk(memory, tree, query, nearness, (_memory, _query, positions, a, b, c, triangle) => {
    placeCorner(positions, a, 0);
    placeCorner(positions, b, 1 + swap);
    placeCorner(positions, c, 2 - swap);
    testTriangle(memory, query, triangle);
  });
}
