// A capsule is the spheres round the points of a segment. Each question about it is put to the right one of them.
import type { Numbers } from '../../math/support/numbers.js';
import type { Sphere } from '../../types/shapes.js';
import type { BareCapsule } from './bare.js';

const ball: Sphere = { center: [0, 0, 0], radius: 0 };

/** The capsule's sphere at `along`, from 0 at its start to 1 at its end. It lasts until the next call. */
export function ballAt({ start, end, radius }: BareCapsule, along: number): Sphere {
  // From the nearer end, so that each end is exact.
  const from = along > 0.5 ? end : start;
  const step = along > 0.5 ? along - 1 : along;
  for (let axis = 0; axis < 3; axis++) ball.center[axis] = from[axis] + step * (end[axis] - start[axis]);
  ball.radius = radius;
  return ball;
}

/** `part / whole`, held between 0 and 1. */
export function share(part: number, whole: number): number {
  return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

/** The capsule's sphere that is nearest a point, as `ballAt` gives it. */
export function ballNearest(capsule: BareCapsule, point: Numbers): Sphere {
  const { start, end } = capsule;
  let part = 0;
  let whole = 0;
  for (let axis = 0; axis < 3; axis++) {
    const step = end[axis] - start[axis];
    part += (point[axis] - start[axis]) * step;
    whole += step * step;
  }
  return ballAt(capsule, share(part, whole));
}
