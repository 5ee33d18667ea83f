import { TREE_CENTER, TREE_DOUBLES, TREE_RADIUS, TREE_VERTICES } from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';

export function placeSingles(memory: KernelMemory, tree: number, source: number, count: number, limit: number): number {
  const values = memory.float32.subarray(source >>> 2, (source >>> 2) + count * 3);
  return place(memory, tree, values, limit, 0);
}

export function placeDoubles(
  memory: KernelMemory,
  tree: number,
  source: number,
  count: number,
  limit: number,
  doubles: number,
): number {
  const values = memory.float64.subarray(source >>> 3, (source >>> 3) + count * 3);
  return place(memory, tree, values, limit, doubles);
}

function place(
  { float32, float64, uint32 }: KernelMemory,
  tree: number,
  values: Float32Array | Float64Array,
  limit: number,
  doubles: number,
): number {
  const least = [limit, limit, limit];
  const greatest = [-limit, -limit, -limit];
  for (let index = 0; index < values.length; index++) {
    if (!(Math.abs(values[index]) <= limit)) return 0;
    least[index % 3] = Math.min(least[index % 3], values[index]);
    greatest[index % 3] = Math.max(greatest[index % 3], values[index]);
  }
  const center = least.map((low, axis) => (doubles ? Math.min(Math.max(0, low), greatest[axis]) : 0));
  const vertices = uint32[(tree + TREE_VERTICES) >>> 2] >>> 2;
  let radius = 0;
  for (let index = 0; index < values.length; index++) {
    float32[vertices + index] = values[index] - center[index % 3];
    radius = Math.max(radius, Math.abs(values[index] - center[index % 3]));
  }
  if (doubles) float64.set(values, doubles >>> 3);
  float64.set(center, (tree + TREE_CENTER) >>> 3);
  float64[(tree + TREE_RADIUS) >>> 3] = radius;
  uint32[(tree + TREE_DOUBLES) >>> 2] = doubles;
  return 1;
}
