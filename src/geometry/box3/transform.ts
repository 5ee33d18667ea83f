import { transformPoint } from '../../math/mat4/transform.js';
import type { Box, BoxLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import { keepsW } from '../support/affine.js';
import { heightAt, highestIn } from '../support/planes.js';
import { fromPoints } from './build.js';
import { corners } from './measure.js';
import { copy, empty, isEmpty } from './values.js';

const result: Box = { min: [0, 0, 0], max: [0, 0, 0] };
const row = [0, 0, 0, 0];

function rowOf(m: Mat4Like, index: number): number[] {
  for (let column = 0; column < 4; column++) row[column] = m[4 * column + index];
  return row;
}

function transformProjective(m: Mat4Like, box: BoxLike, out: Box): Box {
  const points = corners(box);
  const ws = points.map((point) => heightAt(rowOf(m, 3), point));
  if (ws.every((w) => w > 0 && w < Infinity) || ws.every((w) => w < 0 && w > -Infinity)) {
    return fromPoints(
      points.map((point) => transformPoint(m, point)),
      out,
    );
  }
  out.min.fill(-Infinity);
  out.max.fill(Infinity);
  return out;
}

/**
 * The smallest box that holds the image of this one. An empty box stays empty. Under a perspective matrix, a box that
 * reaches the plane of the eye has an endless image, and gives all of space.
 */
export function transform<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  box: BoxLike<NoInfer<From>>,
  out?: NoInfer<Box<To>>,
): Box<NoInfer<To>>;
export function transform(m: Mat4Like, box: BoxLike, out: Box = empty()): Box {
  if (isEmpty(box)) return empty(out);
  if (!keepsW(m)) return transformProjective(m, box, out);
  // Summed in the order of `transformPoint`, so that rounding leaves no corner outside.
  for (let axis = 0; axis < 3; axis++) {
    result.max[axis] = highestIn(rowOf(m, axis), box.min, box.max);
    result.min[axis] = highestIn(row, box.max, box.min);
  }
  return copy(result, out);
}
