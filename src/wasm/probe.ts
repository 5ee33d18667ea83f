import { BOX_MARGIN, BOX_NEARNESS, PROBE_MAX, PROBE_MIN, PROBE_MOVES, PROBE_SLOPES } from './layouts/query.js';
import { RAY_NEAR } from './layouts/ray.js';
import type { KernelMemory } from './memory.js';

/** How far a query's probe moves to meet the box whose corners begin at `at`, or else the gap; infinity for a miss. */
export function nearnessOfBox(memory: KernelMemory, query: number, boxes: ArrayLike<number>, at: number): number {
  measureBox(memory, query, boxes, at);
  return memory.float64[(query + BOX_NEARNESS) >>> 3];
}

/** Writes that to the record, since a double that a function returns may be allocated. */
export function measureBox(
  { float64, uint32 }: KernelMemory,
  query: number,
  boxes: ArrayLike<number>,
  at: number,
): void {
  const out = (query + BOX_NEARNESS) >>> 3;
  const min = (query + PROBE_MIN) >>> 3;
  const max = (query + PROBE_MAX) >>> 3;
  float64[out] = Infinity;
  if (!(boxes[at] <= boxes[at + 3])) return;
  measureMargin(float64, query, boxes, at);
  const margin = float64[(query + BOX_MARGIN) >>> 3];
  const moves = uint32[(query + PROBE_MOVES) >>> 2];
  let enter = moves ? float64[(query + RAY_NEAR) >>> 3] : 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[at + axis] - float64[max + axis] - margin;
    const high = boxes[at + 3 + axis] - float64[min + axis] + margin;
    if (moves) {
      const slope = float64[((query + PROBE_SLOPES) >>> 3) + axis];
      const first = (slope < 0 ? high : low) * slope;
      const last = (slope < 0 ? low : high) * slope;
      if (first > enter) enter = first;
      if (last < leave) leave = last;
    } else {
      const gap = Math.max(0, low, -high);
      enter += gap * gap;
    }
  }
  if (enter <= leave) float64[out] = moves ? enter : Math.sqrt(enter);
}

/** Writes as `BOX_MARGIN` more than the tests of any triangle in that box allow for rounding. */
export function measureMargin(float64: Float64Array, query: number, boxes: ArrayLike<number>, at: number): void {
  let margin = 0;
  for (let axis = 0; axis < 3; axis++) {
    const low = Math.abs(float64[((query + PROBE_MIN) >>> 3) + axis]);
    const high = Math.abs(float64[((query + PROBE_MAX) >>> 3) + axis]);
    const remoteness = Math.abs(boxes[at + axis]) + Math.min(low, high);
    margin += 1e-9 * (boxes[at + 3 + axis] - boxes[at + axis]) + 4e-14 * remoteness;
  }
  float64[(query + BOX_MARGIN) >>> 3] = margin;
}
