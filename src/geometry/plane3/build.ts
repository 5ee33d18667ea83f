import { rangeError } from '../../errors/index.js';
import type { Numbers } from '../../math/support/numbers.js';
import { subtract } from '../../math/vec3/arithmetic.js';
import * as vec3 from '../../math/vec3/measure.js';
import type { Plane, PlaneLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Four, Three } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { hasArea, triangleOf } from '../support/area.js';

const unit: Three = [0, 0, 0];
const offset: Three = [0, 0, 0];

function withUnitNormal(d: number, out: Four = [0, 0, 0, 0]): Four {
  // Adding zero turns -0 into 0, which tests and printers tell apart.
  out[0] = unit[0] + 0;
  out[1] = unit[1] + 0;
  out[2] = unit[2] + 0;
  out[3] = d + 0;
  return out;
}

/** The plane through a point, with `normal` made of unit length. A zero normal throws a `RangeError`. */
export function fromPointNormal<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  normal: Vec3Like<NoInfer<Space>, 'normal' | 'direction'>,
  out?: NoInfer<Plane<Space>>,
): Plane<NoInfer<Space>>;
export function fromPointNormal(point: Numbers, normal: Numbers, out?: Four): Four {
  if (vec3.length(normal) === 0)
    throw rangeError('out-of-range', 'plane3.fromPointNormal', 'normal is zero, but must have a length.', {
      argument: 'normal',
    });
  return withUnitNormal(-vec3.dot(vec3.normalize(normal, unit), point), out);
}

function throughPolygon(points: readonly Numbers[], out?: Four): Four {
  if (!hasArea(points, unit)) {
    throw rangeError(
      'out-of-range',
      'plane3.fromPoints',
      'points enclose no area, but must be three or more, in order and not in line.',
      { argument: 'points' },
    );
  }
  vec3.normalize(unit, unit);
  let rise = 0;
  for (const point of points) rise += vec3.dot(unit, subtract(point, points[0], offset));
  return withUnitNormal(-vec3.dot(unit, points[0]) - rise / points.length, out);
}

/**
 * The plane of a polygon's corners, with the unit normal from which they run counter-clockwise. If they are not quite
 * flat, it passes through their mean. Corners that enclose no area, but for rounding, throw a `RangeError`.
 */
export function fromPoints<Space = Untagged>(
  points: readonly Vec3Like<Space, 'point'>[],
  out?: NoInfer<Plane<Space>>,
): Plane<NoInfer<Space>>;
/** The plane of a triangle: `fromPoints([a, b, c])`, with no list to make. */
export function fromPoints<Space = Untagged>(
  a: Vec3Like<Space, 'point'>,
  b: Vec3Like<NoInfer<Space>, 'point'>,
  c: Vec3Like<NoInfer<Space>, 'point'>,
  out?: NoInfer<Plane<Space>>,
): Plane<NoInfer<Space>>;
export function fromPoints(first: Numbers | readonly Numbers[], second?: Numbers, c?: Numbers, out?: Four): Four {
  if (typeof first[0] !== 'number') return throughPolygon(first as readonly Numbers[], second as Four | undefined);
  return throughPolygon(triangleOf(first as Numbers, second as Numbers, c as Numbers), out);
}

/**
 * The same plane with a unit normal, so that `n·p + d` is a distance. With a zero normal it lies at infinity, and
 * becomes `[0, 0, 0, ±1]`, or stays zero.
 */
export function normalize<Space = Untagged>(
  plane: PlaneLike<Space>,
  out?: NoInfer<Plane<Space>>,
): Plane<NoInfer<Space>>;
export function normalize(plane: Numbers, out?: Four): Four {
  const size = vec3.length(plane);
  vec3.normalize(plane, unit);
  return withUnitNormal(size === 0 ? Math.sign(plane[3]) : plane[3] / size, out);
}

/** The same points, with the two sides swapped. */
export function negate<Space = Untagged>(plane: PlaneLike<Space>, out?: NoInfer<Plane<Space>>): Plane<NoInfer<Space>>;
export function negate(plane: Numbers, out: Four = [0, 0, 0, 0]): Four {
  for (let index = 0; index < 4; index++) out[index] = 0 - plane[index];
  return out;
}
