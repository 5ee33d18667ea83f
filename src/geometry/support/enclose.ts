import type { Numbers } from '../../math/support/numbers.js';
import { addScaled, subtract } from '../../math/vec3/arithmetic.js';
import { distanceSquared, dot } from '../../math/vec3/measure.js';
import { clone } from '../../math/vec3/values.js';
import type { Three } from '../../types/tuples.js';

/** The search ends in a dozen or so passes. This stops one that rounding keeps going. */
const MOST_PASSES = 100;

/** The point farthest from `center`. */
export function farthest(points: readonly Numbers[], center: Numbers): Numbers {
  let found = points[0];
  let most = 0;
  for (const point of points) {
    const square = distanceSquared(point, center);
    if (square > most) {
      most = square;
      found = point;
    }
  }
  return found;
}

/** The centre of the smallest sphere through up to four points. It is not finite if there is none. */
function circumcenter([first, ...others]: readonly Numbers[]): Three {
  const center: Three = [0, 0, 0];
  const axes: Three[] = [];
  for (const point of others) {
    const side: Three = subtract(point, first);
    // Moving square to the earlier sides keeps the earlier points equally far.
    const axis = axes.reduce((rest, other) => addScaled(rest, other, -dot(rest, other) / dot(other, other)), side);
    addScaled(center, axis, (dot(side, side) / 2 - dot(side, center)) / dot(axis, axis), center);
    axes.push(axis);
  }
  return addScaled(first, center, 1);
}

/**
 * The centre of the smallest sphere that holds some points. At most four of them fix it. Each pass takes in the
 * farthest point, and tries it with every choice of those that fixed the sphere before.
 */
export function enclosingCenter(points: readonly Numbers[]): Three {
  let support = [points[0]];
  let center: Three = clone(points[0]);
  let square = 0;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const outlier = farthest(points, center);
    if (!(distanceSquared(outlier, center) > square * (1 + 1e-13))) break;
    const held = [...support, outlier];
    const earlier = support;
    square = Infinity;
    for (let choice = 1; choice < Math.min(2 ** earlier.length, 15); choice++) {
      const chosen = [outlier, ...earlier.filter((_, index) => choice & (1 << index))];
      const candidate = circumcenter(chosen);
      const needed = Math.max(...held.map((point) => distanceSquared(point, candidate)));
      if (needed < square) [support, center, square] = [chosen, candidate, needed];
    }
  }
  return center;
}
