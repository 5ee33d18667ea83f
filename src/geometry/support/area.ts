import type { Numbers } from '../../math/support/numbers.js';
import type { Three } from '../../types/tuples.js';

/** A polygon's normal, at twice its area in length. Measuring from the first corner keeps map coordinates exact. */
export function areaVector(points: readonly Numbers[], out: Three): Three {
  let x = 0;
  let y = 0;
  let z = 0;
  const first = points[0];
  for (let index = 2; index < points.length; index++) {
    const b = points[index - 1];
    const c = points[index];
    const bx = b[0] - first[0];
    const by = b[1] - first[1];
    const bz = b[2] - first[2];
    const cx = c[0] - first[0];
    const cy = c[1] - first[1];
    const cz = c[2] - first[2];
    x += by * cz - bz * cy;
    y += bz * cx - bx * cz;
    z += bx * cy - by * cx;
  }
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** How much of one element of `areaVector` the rounding of the corners could account for. */
export function areaNoise(points: readonly Numbers[], axis: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  let noise = 0;
  for (let index = 0; index < points.length; index++) {
    const from = points[index];
    const to = points[index + 1 < points.length ? index + 1 : 0];
    noise += Math.abs(to[u] - from[u]) * (Math.abs(to[v]) + Math.abs(from[v]));
    noise += Math.abs(to[v] - from[v]) * (Math.abs(to[u]) + Math.abs(from[u]));
  }
  return Number.EPSILON * noise;
}

/** Writes `areaVector`, or zero for a polygon that has no area but for rounding. Tells whether it has one. */
export function hasArea(points: readonly Numbers[], out: Three): boolean {
  areaVector(points, out);
  for (let axis = 0; axis < 3; axis++) {
    if (out[axis] !== 0 && !(Math.abs(out[axis]) <= areaNoise(points, axis))) return true;
  }
  out.fill(0);
  return false;
}

const corners: Numbers[] = [];

/** Three corners as a polygon, in a list that the next call reuses. */
export function triangleOf(a: Numbers, b: Numbers, c: Numbers): readonly Numbers[] {
  corners[0] = a;
  corners[1] = b;
  corners[2] = c;
  return corners;
}
