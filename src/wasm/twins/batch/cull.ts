// A `view` is laid out as layout.ts says. Each function tests `count` shapes, the first of which has the index `first`,
// writes the index of each that may be seen to `visible`, and gives how many it wrote.

import { CULL_SPHERE } from '../../layouts/batch.js';
import type { KernelMemory } from '../../memory.js';

/** The kernels' allowance for rounding. */
const ROUNDING = 5e-7;

/** Whether a box, by its center and half its size, grown by `radius`, lies wholly behind one of the planes. */
function isHidden(numbers: Float32Array, view: number, shape: Float64Array): boolean {
  let size = shape[6];
  for (let index = 0; index < 6; index++) size += Math.abs(shape[index]);
  for (let side = 0; side < 6; side++) {
    const plane = (view >>> 2) + 4 * side;
    let height = numbers[plane + 3] + shape[6] + ROUNDING * size;
    for (let axis = 0; axis < 3; axis++) {
      height += numbers[plane + axis] * shape[axis] + Math.abs(numbers[plane + axis]) * shape[3 + axis];
    }
    if (height < 0) return true;
  }
  return false;
}

/** The center, half the size, and the radius. */
const shape = /* @__PURE__ */ new Float64Array(7);

/** Spheres are four floats each. */
export function cullSpheres(
  { float32, uint32 }: KernelMemory,
  view: number,
  spheres: number,
  first: number,
  count: number,
  visible: number,
): number {
  let seen = 0;
  shape.fill(0);
  for (let index = 0, at = spheres >>> 2; index < count; index++, at += 4) {
    for (let axis = 0; axis < 3; axis++) shape[axis] = float32[at + axis];
    shape[6] = float32[at + 3];
    if (!(shape[6] < 0 || isHidden(float32, view, shape))) uint32[(visible >>> 2) + seen++] = first + index;
  }
  return seen;
}

/** Boxes are six floats each. */
export function cullBoxes(
  { float32, uint32 }: KernelMemory,
  view: number,
  boxes: number,
  first: number,
  count: number,
  visible: number,
): number {
  let seen = 0;
  shape.fill(0);
  for (let index = 0, at = boxes >>> 2; index < count; index++, at += 6) {
    for (let axis = 0; axis < 3; axis++) {
      shape[3 + axis] = (float32[at + 3 + axis] - float32[at + axis]) / 2;
      shape[axis] = float32[at + axis] + shape[3 + axis];
    }
    const empty = shape[3] < 0 || shape[4] < 0 || shape[5] < 0;
    if (!(empty || isHidden(float32, view, shape))) uint32[(visible >>> 2) + seen++] = first + index;
  }
  return seen;
}

/** Tests the sphere of the view, which is not empty, under each of the affine `matrices`. */
export function cullInstances(
  { float32, uint32 }: KernelMemory,
  view: number,
  matrices: number,
  first: number,
  count: number,
  visible: number,
): number {
  const sphere = (view + CULL_SPHERE) >>> 2;
  let seen = 0;
  shape.fill(0);
  for (let index = 0, at = matrices >>> 2; index < count; index++, at += 16) {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = at + 4 * axis;
      let sum = 0;
      shape[axis] = float32[at + 12 + axis];
      for (let other = 0, b = at; other < 3; other++, b += 4) {
        shape[axis] += float32[b + axis] * float32[sphere + other];
        sum += Math.abs(float32[a] * float32[b] + float32[a + 1] * float32[b + 1] + float32[a + 2] * float32[b + 2]);
      }
      square = Math.max(square, sum);
    }
    shape[6] = Math.sqrt(square) * float32[sphere + 3];
    if (!isHidden(float32, view, shape)) uint32[(visible >>> 2) + seen++] = first + index;
  }
  return seen;
}
