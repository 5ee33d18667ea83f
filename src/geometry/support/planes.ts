import type { Numbers } from '../../math/support/numbers.js';
import type { Three } from '../../types/tuples.js';

/** `n·p + d`: the signed distance, times the length of the normal. */
export function heightAt(plane: Numbers, point: Numbers): number {
  return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

/** The greatest `heightAt` in a box, which may be endless. With the corners swapped, the least. */
export function highestIn(plane: Numbers, min: Numbers, max: Numbers): number {
  const x = plane[0];
  const y = plane[1];
  const z = plane[2];
  // A slope of zero takes neither corner: times an endless side it would be NaN.
  return (
    x * (x > 0 ? max[0] : x < 0 ? min[0] : 0) +
    y * (y > 0 ? max[1] : y < 0 ? min[1] : 0) +
    z * (z > 0 ? max[2] : z < 0 ? min[2] : 0) +
    plane[3]
  );
}

/** The determinant of three planes' cells `i`, `j` and `k`. */
function minor(a: Numbers, b: Numbers, c: Numbers, i: number, j: number, k: number): number {
  return c[i] * (a[j] * b[k] - a[k] * b[j]) + c[j] * (a[k] * b[i] - a[i] * b[k]) + c[k] * (a[i] * b[j] - a[j] * b[i]);
}

/** Writes the point that lies on three planes, and tells whether there is one. If not, `out` holds nothing of use. */
export function meet(a: Numbers, b: Numbers, c: Numbers, out: Three): boolean {
  const determinant = minor(a, b, c, 0, 1, 2);
  for (let axis = 0; axis < 3; axis++) out[axis] = 0 - minor(a, b, c, 3, (axis + 1) % 3, (axis + 2) % 3) / determinant;
  return Number.isFinite(out[0] + out[1] + out[2]);
}
