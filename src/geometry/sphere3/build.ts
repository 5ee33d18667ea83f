import { lerp } from '../../math/vec3/arithmetic.js';
import { distance } from '../../math/vec3/measure.js';
import { copy as copyVector } from '../../math/vec3/values.js';
import type { BoxLike, Sphere, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { center as centerOf } from '../box3/measure.js';
import { isEmpty as isEmptyBox } from '../box3/values.js';
import { enclosingCenter, farthest } from '../support/enclose.js';
import { containsSphere } from './measure.js';
import { copy, empty } from './values.js';

const middle: Three = [0, 0, 0];
const corner: Three = [0, 0, 0];

// Each radius is measured from the centre as it was rounded, so that nothing is left outside.
function finish(center: Three, radius: number, out: Sphere): Sphere {
  copyVector(center, out.center);
  out.radius = radius;
  return out;
}

/** The smallest sphere that holds the points. No points give an empty sphere, of radius −1. */
export function fromPoints<Space = Untagged>(
  points: readonly Vec3Like<Space, 'point'>[],
  out?: NoInfer<Sphere<Space>>,
): Sphere<NoInfer<Space>>;
export function fromPoints(points: readonly Vec3Like[], out: Sphere = empty()): Sphere {
  if (points.length === 0) return empty(out);
  const center = enclosingCenter(points);
  return finish(center, distance(farthest(points, center), center), out);
}

/** The smallest sphere that holds a box. An empty box gives an empty sphere. */
export function fromBox<Space = Untagged>(box: BoxLike<Space>, out?: NoInfer<Sphere<Space>>): Sphere<NoInfer<Space>>;
export function fromBox(box: BoxLike, out: Sphere = empty()): Sphere {
  if (isEmptyBox(box)) return empty(out);
  const { min, max } = box;
  centerOf(box, middle);
  for (let axis = 0; axis < 3; axis++) {
    if (!Number.isFinite(middle[axis])) middle[axis] = 0;
    corner[axis] = max[axis] - middle[axis] > middle[axis] - min[axis] ? max[axis] : min[axis];
  }
  return finish(middle, distance(corner, middle), out);
}

/** The smallest sphere that holds both. An empty sphere adds nothing. */
export function union<Space = Untagged>(
  a: SphereLike<Space>,
  b: SphereLike<NoInfer<Space>>,
  out?: NoInfer<Sphere<Space>>,
): Sphere<NoInfer<Space>>;
export function union(a: SphereLike, b: SphereLike, out: Sphere = empty()): Sphere {
  if (containsSphere(a, b)) return copy(a, out);
  if (containsSphere(b, a)) return copy(b, out);
  lerp(a.center, b.center, (1 + (b.radius - a.radius) / distance(a.center, b.center)) / 2, middle);
  return finish(middle, Math.max(distance(middle, a.center) + a.radius, distance(middle, b.center) + b.radius), out);
}
