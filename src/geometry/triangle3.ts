import type { Numbers } from '../math/support/numbers.js';
import { subtract } from '../math/vec3/arithmetic.js';
import { cross } from '../math/vec3/directions.js';
import { dot, length, normalize } from '../math/vec3/measure.js';
import { copy } from '../math/vec3/values.js';
import type { Untagged } from '../types/tags.js';
import type { Three } from '../types/tuples.js';
import type { Normal3, Point3, Vec3, Vec3Like } from '../types/vectors.js';
import { areaVector, hasArea, triangleOf } from './support/area.js';

const facing: Three = [0, 0, 0];
const offset: Three = [0, 0, 0];
const edge: Three = [0, 0, 0];
const weights: Three = [0, 0, 0];
const candidate: Three = [0, 0, 0];
const best: Three = [0, 0, 0];

/**
 * The unit normal from which `a`, `b`, `c` run counter-clockwise. Corners that are in line, but for rounding, give
 * zero.
 */
export function normal<Space = Untagged>(
  a: Vec3Like<Space, 'point'>,
  b: Vec3Like<NoInfer<Space>, 'point'>,
  c: Vec3Like<NoInfer<Space>, 'point'>,
  out?: NoInfer<Normal3<Space>>,
): Normal3<NoInfer<Space>>;
export function normal(a: Numbers, b: Numbers, c: Numbers, out: Three = [0, 0, 0]): Three {
  hasArea(triangleOf(a, b, c), facing);
  return normalize(facing, out);
}

/** Half the length of the cross product of two sides. It is never negative. */
export function area<Space = Untagged>(
  a: Vec3Like<Space, 'point'>,
  b: Vec3Like<NoInfer<Space>, 'point'>,
  c: Vec3Like<NoInfer<Space>, 'point'>,
): number {
  return length(areaVector(triangleOf(a, b, c), facing)) / 2;
}

/**
 * The weights of `a`, `b` and `c` that make the point, or its foot on their plane. They sum to 1, and one is negative
 * outside the triangle. Corners that are in line, but for rounding, give `null` and leave `out` alone.
 */
export function barycentric<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  a: Vec3Like<NoInfer<Space>, 'point'>,
  b: Vec3Like<NoInfer<Space>, 'point'>,
  c: Vec3Like<NoInfer<Space>, 'point'>,
  out?: Vec3,
): Vec3 | null;
export function barycentric(point: Numbers, a: Numbers, b: Numbers, c: Numbers, out: Three = [0, 0, 0]): Three | null {
  if (!hasArea(triangleOf(a, b, c), facing)) return null;
  // Ratios of areas: the usual dot products of the sides lose twice the digits on a sliver.
  const whole = dot(facing, facing);
  subtract(point, a, offset);
  const ofB = dot(cross(offset, subtract(c, a, edge), edge), facing) / whole;
  const ofC = dot(cross(subtract(b, a, edge), offset, edge), facing) / whole;
  out[0] = 1 - ofB - ofC;
  out[1] = ofB + 0;
  out[2] = ofC + 0;
  return out;
}

/**
 * Writes `a + s·(b − a) + t·(c − a)` over `best` if that is closer to the point. `s` and `t` are `weights[1]` and
 * `[2]`.
 */
function keepIfCloser(point: Numbers, a: Numbers, b: Numbers, c: Numbers): void {
  // The difference of the two squared distances, factored: from far away, the squares themselves round to one value.
  let gain = 0;
  for (let axis = 0; axis < 3; axis++) {
    const other = a[axis] + weights[1] * (b[axis] - a[axis]) + weights[2] * (c[axis] - a[axis]);
    gain += (other - best[axis]) * (point[axis] - other + (point[axis] - best[axis]));
    candidate[axis] = other;
  }
  if (gain > 0) copy(candidate, best);
}

/** Tries the nearest point of one side, short of its end, which is the next side's start. */
function trySide(point: Numbers, from: Numbers, to: Numbers): void {
  let along = 0;
  let whole = 0;
  for (let axis = 0; axis < 3; axis++) {
    along += (point[axis] - from[axis]) * (to[axis] - from[axis]);
    whole += (to[axis] - from[axis]) * (to[axis] - from[axis]);
  }
  weights[1] = along > 0 && along < whole ? along / whole : 0;
  weights[2] = 0;
  keepIfCloser(point, from, to, to);
}

/**
 * The point of the filled triangle that is nearest to `point`. A triangle with no area answers as a line or a point.
 */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  a: Vec3Like<NoInfer<Space>, 'point'>,
  b: Vec3Like<NoInfer<Space>, 'point'>,
  c: Vec3Like<NoInfer<Space>, 'point'>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>>;
export function closestPoint(point: Numbers, a: Numbers, b: Numbers, c: Numbers, out: Three = [0, 0, 0]): Three {
  // The sides are always tried, since a sliver's weights may be far out.
  copy(a, best);
  trySide(point, a, b);
  trySide(point, b, c);
  trySide(point, c, a);
  if (barycentric(point, a, b, c, weights) && weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) {
    keepIfCloser(point, a, b, c);
  }
  return copy(best, out);
}
