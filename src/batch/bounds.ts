import * as box3 from '../geometry/box3/index.js';
import type { Box, Untagged } from '../types/index.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { type Job, standIns } from './support/job.js';
import { FLOAT32, STRIDED } from './support/kinds.js';
import { stage } from './support/staging.js';

/** Checks the argument of `bounds`. */
function checkBounds(points: VertexArray): void {
  call.begin('bounds');
  call.input('points', points, 3, FLOAT32 | STRIDED);
}

/** The smallest box that holds the points: an empty box for none. A coordinate that is NaN is passed over. */
export function bounds<Space = Untagged>(points: VertexArray, out?: Box<Space>): Box<Space>;
export function bounds(points: VertexArray, out?: Box): Box {
  checkBounds(points);
  const source = call.operands[0];
  const { count } = source;
  const space = call.plan(count);
  const { float32 } = space.memory;
  const box = space.constants >>> 2;
  for (let axis = 0; axis < 3; axis++) {
    float32[box + axis] = Infinity;
    float32[box + 3 + axis] = -Infinity;
  }
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    space.kernels.bounds(stage(space, source, first, rows), rows, space.constants);
  }
  call.end();
  return box3.load(float32, box, out);
}

export const boundsJob: Job = {
  run: bounds,
  nanoseconds: 0.5,
  prepare(points: VertexArray, out?: Box) {
    checkBounds(points);
    return { out, args: standIns() };
  },
  join(boxes: Box[], out: Box = box3.empty()) {
    // Axis by axis, since a box with NaN for every x is empty and still has a y.
    for (let axis = 0; axis < 3; axis++) {
      out.min[axis] = boxes.reduce((least, { min }) => Math.min(least, min[axis]), Infinity);
      out.max[axis] = boxes.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity);
    }
    return out;
  },
};
