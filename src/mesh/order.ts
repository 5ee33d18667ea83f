// Orders a query's hits. A sort that only compares costs as much as finding them, since none of its branches can be
// predicted. So they are dealt into buckets first, which leaves few to compare.
import * as layout from '../wasm/layouts/query.js';
import type { Query } from './query.js';

/** Up to this many hits are ordered in arrays that are kept. */
const KEPT = 2048;
const FEW = 8;
let kept: Uint32Array | undefined;

/** Pointers to the hits: the nearest first, then the deepest, then by object, triangle and mesh. More may follow them. */
export function sortHits({ memory: { float64, uint32 }, list, count }: Query): Uint32Array {
  kept ??= new Uint32Array(3 * KEPT);
  // After the pointers come each hit's bucket, and then each bucket's bound.
  const order = count <= KEPT ? kept : new Uint32Array(3 * count);
  if (count <= FEW) {
    for (let index = 0; index < count; index++) order[index] = list + index * layout.FOUND_BYTES;
    sortRun(float64, uint32, order, 0, count);
    return order;
  }
  const bounds = 2 * count;
  let least = Infinity;
  let greatest = -Infinity;
  for (let index = 0; index < count; index++) {
    const key = keyOf(float64, list + index * layout.FOUND_BYTES);
    if (key < least) least = key;
    if (key > greatest) greatest = key;
    order[bounds + index] = 0;
  }
  const scale = (count - 1) / (greatest - least + 1e-290);
  for (let index = 0; index < count; index++) {
    const bucket = ((keyOf(float64, list + index * layout.FOUND_BYTES) - least) * scale) | 0;
    order[count + index] = bucket;
    order[bounds + bucket]++;
  }
  for (let bucket = 1; bucket < count; bucket++) order[bounds + bucket] += order[bounds + bucket - 1];
  for (let index = 0; index < count; index++) {
    order[--order[bounds + order[count + index]]] = list + index * layout.FOUND_BYTES;
  }
  for (let bucket = count - 1, end = count; bucket >= 0; bucket--) {
    const start = order[bounds + bucket];
    if (end - start > 1) sortRun(float64, uint32, order, start, end);
    end = start;
  }
  return order;
}

/** A ray's hits have no depth, and an overlap's no distance. */
function keyOf(float64: Float64Array, found: number): number {
  return float64[(found + layout.FOUND_DISTANCE) >>> 3] - float64[(found + layout.FOUND_DEPTH) >>> 3];
}

/** Shell's sort, which stays quick where one bucket has taken most of the hits. */
function sortRun(float64: Float64Array, uint32: Uint32Array, order: Uint32Array, start: number, end: number): void {
  for (let step = end - start; step > 1; ) {
    step = step < 12 ? 1 : (step / 3) | 1;
    for (let next = start + step; next < end; next++) {
      const found = order[next];
      let at = next;
      for (; at - step >= start && precedes(float64, uint32, found, order[at - step]); at -= step) {
        order[at] = order[at - step];
      }
      order[at] = found;
    }
  }
}

function precedes(float64: Float64Array, uint32: Uint32Array, a: number, b: number): boolean {
  const first = keyOf(float64, a);
  const second = keyOf(float64, b);
  if (first !== second) return first < second;
  const lead =
    uint32[(b + layout.FOUND_OBJECT) >>> 2] - uint32[(a + layout.FOUND_OBJECT) >>> 2] ||
    uint32[(b + layout.FOUND_TRIANGLE) >>> 2] - uint32[(a + layout.FOUND_TRIANGLE) >>> 2] ||
    uint32[(b + layout.FOUND_MESH) >>> 2] - uint32[(a + layout.FOUND_MESH) >>> 2];
  return lead > 0;
}
