import {
  BOX_BYTES,
  BOX_HALF,
  BOX_MIDDLE,
  BOX_MORPHED,
  SURVEY_MAX,
  SURVEY_MIN,
  SURVEY_MIRRORS,
} from '../../layouts/crowd.js';
import type { KernelMemory } from '../../memory.js';

export function surveyPalette(
  { float32, uint8 }: KernelMemory,
  matrices: number,
  boxes: number,
  count: number,
  reach: number,
  out: number,
): void {
  const min = (out + SURVEY_MIN) >>> 2;
  const max = (out + SURVEY_MAX) >>> 2;
  float32.fill(Infinity, min, min + 3).fill(-Infinity, max, max + 3);
  for (let entry = 0, m = matrices >>> 2, box = boxes; entry < count; entry++, m += 16, box += BOX_BYTES) {
    const more = reach * float32[(box + BOX_MORPHED) >>> 2];
    let determinant = 0;
    for (let row = 0; row < 3; row++) {
      let middle = float32[m + 12 + row];
      let half = 0;
      for (let column = 0; column < 3; column++) {
        const cell = float32[m + column * 4 + row];
        middle += cell * float32[((box + BOX_MIDDLE) >>> 2) + column];
        half += Math.abs(cell) * (float32[((box + BOX_HALF) >>> 2) + column] + more);
      }
      if (middle - half < float32[min + row]) float32[min + row] = middle - half;
      if (middle + half > float32[max + row]) float32[max + row] = middle + half;
      const next = m + ((row + 1) % 3);
      const last = m + ((row + 2) % 3);
      determinant += (float32[next] * float32[last + 4] - float32[last] * float32[next + 4]) * float32[m + 8 + row];
    }
    uint8[out + SURVEY_MIRRORS + entry] = determinant < 0 ? 1 : 0;
  }
}
