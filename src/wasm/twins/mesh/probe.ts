import { PROBE_MAX, PROBE_MIN, PROBE_MOVES, PROBE_SLOPES } from '../../layouts/query.js';
import { RAY_NEAR } from '../../layouts/ray.js';
import type { KernelMemory } from '../../memory.js';

/** The twin of `nearnessOfBox` in kernels/mesh/probe.ts, for the box whose two corners begin at `at`. */
export function nearnessOfBox(
  { float64, uint32 }: KernelMemory,
  query: number,
  boxes: ArrayLike<number>,
  at: number,
): number {
  const min = (query + PROBE_MIN) >>> 3;
  const max = (query + PROBE_MAX) >>> 3;
  let margin = 0;
  for (let axis = 0; axis < 3; axis++) {
    const size = boxes[at + 3 + axis] - boxes[at + axis];
    if (!(size >= 0)) return Infinity;
    const remoteness = Math.min(Math.abs(float64[min + axis]), Math.abs(float64[max + axis]));
    margin += 1e-9 * size + 4e-14 * (Math.abs(boxes[at + axis]) + remoteness);
  }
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
  if (!moves) return Math.sqrt(enter);
  return enter <= leave ? enter : Infinity;
}
