import { addScalar, max, min } from '../../math/vec3/arithmetic.js';
import type { Box, BoxLike, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Vec3Like } from '../../types/vectors.js';
import { copy, empty, isEmpty } from './values.js';

// Results gather here, since `out` may hold an input's arrays.
const result: Box = { min: [0, 0, 0], max: [0, 0, 0] };

/** Copies the result to `out`, in the one form of an empty box if it is empty. */
function finish(out: Box): Box {
  return isEmpty(result) ? empty(out) : copy(result, out);
}

function include(low: Vec3Like, high: Vec3Like): void {
  min(result.min, low, result.min);
  max(result.max, high, result.max);
}

/** The smallest box that holds the points. No points give an empty box. For packed points, see `bounds` in `batch`. */
export function fromPoints<Space = Untagged>(
  points: readonly Vec3Like<Space, 'point'>[],
  out?: NoInfer<Box<Space>>,
): Box<NoInfer<Space>>;
export function fromPoints(points: readonly Vec3Like[], out: Box = empty()): Box {
  empty(result);
  for (const point of points) include(point, point);
  return copy(result, out);
}

/** The smallest box that holds a sphere. An empty sphere gives an empty box. */
export function fromSphere<Space = Untagged>(sphere: SphereLike<Space>, out?: NoInfer<Box<Space>>): Box<NoInfer<Space>>;
export function fromSphere({ center, radius }: SphereLike, out: Box = empty()): Box {
  if (radius < 0) return empty(out);
  addScalar(center, -radius, result.min);
  addScalar(center, radius, result.max);
  return copy(result, out);
}

/** The smallest box that holds both. An empty box adds nothing. */
export function union<Space = Untagged>(
  a: BoxLike<Space>,
  b: BoxLike<NoInfer<Space>>,
  out?: NoInfer<Box<Space>>,
): Box<NoInfer<Space>>;
export function union(a: BoxLike, b: BoxLike, out: Box = empty()): Box {
  empty(result);
  if (!isEmpty(a)) include(a.min, a.max);
  if (!isEmpty(b)) include(b.min, b.max);
  return copy(result, out);
}

/** The points that both hold: a flat box where they only touch, and an empty one where they do not. */
export function intersection<Space = Untagged>(
  a: BoxLike<Space>,
  b: BoxLike<NoInfer<Space>>,
  out?: NoInfer<Box<Space>>,
): Box<NoInfer<Space>>;
export function intersection(a: BoxLike, b: BoxLike, out: Box = empty()): Box {
  max(a.min, b.min, result.min);
  min(a.max, b.max, result.max);
  return finish(out);
}

/** The smallest box that holds this one and a point. */
export function addPoint<Space = Untagged>(
  box: BoxLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
  out?: NoInfer<Box<Space>>,
): Box<NoInfer<Space>>;
export function addPoint(box: BoxLike, point: Vec3Like, out: Box = empty()): Box {
  empty(result);
  if (!isEmpty(box)) include(box.min, box.max);
  include(point, point);
  return copy(result, out);
}

/**
 * The box with every face moved outward by `margin`. A negative one shrinks it, perhaps to empty. Empty stays empty.
 */
export function expand<Space = Untagged>(
  box: BoxLike<Space>,
  margin: number,
  out?: NoInfer<Box<Space>>,
): Box<NoInfer<Space>>;
export function expand(box: BoxLike, margin: number, out: Box = empty()): Box {
  if (isEmpty(box)) return empty(out);
  addScalar(box.min, -margin, result.min);
  addScalar(box.max, margin, result.max);
  return finish(out);
}
