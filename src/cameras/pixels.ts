import { meet } from '../geometry/support/planes.js';
import type { Numbers } from '../math/support/numbers.js';
import { multiplyScalar } from '../math/vec3/arithmetic.js';
import { cross } from '../math/vec3/directions.js';
import { dot, normalize } from '../math/vec3/measure.js';
import { copy } from '../math/vec3/values.js';
import type { Ray } from '../types/shapes.js';
import type { Untagged } from '../types/tags.js';
import type { Mat4Like } from '../types/transforms.js';
import type { Four, Three } from '../types/tuples.js';
import type { Point3, Vec2Like, Vec3, Vec3Like } from '../types/vectors.js';
import type { Viewport } from './options.js';
import { checkPositive, refuseSingular } from './support/checks.js';
import { clipPlane, depthRow, nearDepth, topY } from './support/clip.js';

// A pixel and a depth are three planes, and the point is where they meet. Inverting the matrix instead would mix the
// camera's position into every cell, and lose the direction of a ray far from the origin.
const column: Four = [0, 0, 0, 0];
const row: Four = [0, 0, 0, 0];
const level: Four = [0, 0, 0, 0];
const found: Three = [0, 0, 0];

function rowTimes(m: Numbers, index: number, point: Numbers): number {
  return m[index] * point[0] + m[index + 4] * point[1] + m[index + 8] * point[2] + m[index + 12];
}

function checkSize(caller: string, viewport: Viewport): Viewport {
  checkPositive(caller, 'width', viewport.width);
  checkPositive(caller, 'height', viewport.height);
  return viewport;
}

/** Sets the two planes that hold everything seen at a pixel. */
function setPixelPlanes(caller: string, pixel: Numbers, m: Numbers, viewport: Viewport): void {
  const { x = 0, y = 0, width, height } = checkSize(caller, viewport);
  clipPlane(m, 0, (2 * (pixel[0] - x)) / width - 1, column);
  clipPlane(m, 1, (1 - (2 * (pixel[1] - y)) / height) * topY(viewport), row);
}

/**
 * Where a point is drawn: `[x, y, depth]`, in pixels from the top left, with the depth buffer's value, 0 to 1. A point
 * outside the frustum gives numbers outside those ranges. One at or behind a perspective eye gives `null`, and leaves
 * `out` alone.
 */
export function project<World = Untagged>(
  point: Vec3Like<NoInfer<World>, 'point'>,
  viewProjection: Mat4Like<World, Untagged>,
  viewport: Viewport,
  out?: Vec3,
): Vec3 | null;
export function project(point: Numbers, m: Numbers, viewport: Viewport, out: Three = [0, 0, 0]): Three | null {
  const caller = 'cameras.project';
  const { x = 0, y = 0, width, height } = checkSize(caller, viewport);
  const depth = dot(depthRow(caller, m, viewport, level) as Numbers, point) + level[3];
  const clipX = rowTimes(m, 0, point);
  const clipY = rowTimes(m, 1, point) * topY(viewport);
  const w = rowTimes(m, 3, point);
  if (!(w > 0)) return null;
  out[0] = x + ((1 + clipX / w) * width) / 2;
  out[1] = y + ((1 - clipY / w) * height) / 2;
  out[2] = depth / w;
  return out;
}

/**
 * The point that `project` sends to `[x, y, depth]`. Where there is none, as at the depth of an infinite far plane, it
 * gives `null` and leaves `out` alone.
 */
export function unproject<World = Untagged>(
  pixel: Vec3Like,
  viewProjection: Mat4Like<World, Untagged>,
  viewport: Viewport,
  out?: NoInfer<Point3<World>>,
): Point3<NoInfer<World>> | null;
export function unproject(pixel: Numbers, m: Numbers, viewport: Viewport, out: Three = [0, 0, 0]): Three | null {
  const caller = 'cameras.unproject';
  setPixelPlanes(caller, pixel, m, viewport);
  depthRow(caller, m, viewport, level);
  for (let index = 0; index < 4; index++) level[index] -= pixel[2] * m[4 * index + 3];
  return meet(column, row, level, found) && rowTimes(m, 3, found) > 0 ? copy(found, out) : null;
}

/**
 * The ray of all that is seen at a pixel: from the near plane, of unit direction. At a pixel that looks past the near
 * plane of an `oblique` lens, it starts at the eye. A matrix that gives a pixel no ray throws a `RangeError`.
 */
export function pickRay<World = Untagged>(
  pixel: Vec2Like | Vec3Like,
  viewProjection: Mat4Like<World, Untagged>,
  viewport: Viewport,
  out?: NoInfer<Ray<World>>,
): Ray<NoInfer<World>>;
export function pickRay(
  pixel: Numbers,
  m: Numbers,
  viewport: Viewport,
  out: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] },
): Ray {
  const caller = 'cameras.pickRay';
  setPixelPlanes(caller, pixel, m, viewport);
  clipPlane(m, 2, nearDepth(caller, viewport), level);
  let inward = viewport.reversedZ ? -1 : 1;
  if (!(meet(column, row, level, found) && rowTimes(m, 3, found) > 0)) {
    inward = 1;
    if (!meet(column, row, clipPlane(m, 3, 0, level), found)) refuseSingular(caller, 'viewProjection');
  }
  copy(found, out.origin);
  normalize(cross(column as Numbers, row as Numbers, found), found);
  multiplyScalar(found, dot(found, level as Numbers) < 0 ? -inward : inward, out.direction);
  return out;
}
