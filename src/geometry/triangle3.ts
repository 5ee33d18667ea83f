import type { Numbers } from '../math/support/numbers.js';
import { addScaled, subtract } from '../math/vec3/arithmetic.js';
import { cross } from '../math/vec3/directions.js';
import { dot, length, normalize } from '../math/vec3/measure.js';
import { copy } from '../math/vec3/values.js';
import type { Untagged } from '../types/tags.js';
import type { Three } from '../types/tuples.js';
import type { Normal3, Point3, Vec3, Vec3Like } from '../types/vectors.js';
import { areaVector, hasArea, triangleOf } from './support/area.js';

type Corner<Space> = Vec3Like<NoInfer<Space>, 'point'>;

const facing: Three = [0, 0, 0];
const offset: Three = [0, 0, 0];
const edge: Three = [0, 0, 0];
const weights: Three = [0, 0, 0];
const candidate: Three = [0, 0, 0];
const best: Three = [0, 0, 0];

/**
 * The unit normal from which `a`, `b`, `c` run counter-clockwise. Corners that are in line, but for rounding, give zero.
 */
export function normal<Space = Untagged>(
  a: Vec3Like<Space, 'point'>,
  b: Corner<Space>,
  c: Corner<Space>,
  out?: NoInfer<Normal3<Space>>,
): Normal3<NoInfer<Space>>;
export function normal(a: Numbers, b: Numbers, c: Numbers, out: Three = [0, 0, 0]): Three {
  hasArea(triangleOf(a, b, c), facing);
  return normalize(facing, out);
}

/** Half the length of the cross product of two sides. It is never negative. */
export function area<Space = Untagged>(a: Vec3Like<Space, 'point'>, b: Corner<Space>, c: Corner<Space>): number {
  return length(areaVector(triangleOf(a, b, c), facing)) / 2;
}

/**
 * The weights of `a`, `b` and `c` that make the point, or its foot on their plane. They sum to 1, and one is negative
 * outside the triangle. Corners that are in line, but for rounding, give `null` and leave `out` alone.
 */
export function barycentric<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  a: Corner<Space>,
  b: Corner<Space>,
  c: Corner<Space>,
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

function closestOnSide(point: Numbers, from: Numbers, to: Numbers, out: Three): Three {
  const along = dot(subtract(point, from, offset), subtract(to, from, edge));
  if (along <= 0) return copy(from, out);
  const whole = dot(edge, edge);
  return along >= whole ? copy(to, out) : addScaled(from, edge, along / whole, out);
}

function keepIfCloser(point: Numbers, other: Numbers): void {
  // The difference of the two squared distances, factored: from far away, the squares themselves round to one value.
  let gain = 0;
  for (let axis = 0; axis < 3; axis++) {
    gain += (other[axis] - best[axis]) * (point[axis] - other[axis] + (point[axis] - best[axis]));
  }
  if (gain > 0) copy(other, best);
}

/** The point of the filled triangle that is nearest to `point`. A triangle with no area answers as a line or a point. */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  a: Corner<Space>,
  b: Corner<Space>,
  c: Corner<Space>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>>;
export function closestPoint(point: Numbers, a: Numbers, b: Numbers, c: Numbers, out: Three = [0, 0, 0]): Three {
  // The sides are always tried, since a sliver's weights may be far out.
  closestOnSide(point, a, b, best);
  keepIfCloser(point, closestOnSide(point, b, c, candidate));
  keepIfCloser(point, closestOnSide(point, c, a, candidate));
  if (barycentric(point, a, b, c, weights) && Math.min(weights[0], weights[1], weights[2]) >= 0) {
    addScaled(a, subtract(b, a, edge), weights[1], candidate);
    keepIfCloser(point, addScaled(candidate, subtract(c, a, edge), weights[2], candidate));
  }
  return copy(best, out);
}
