// The triangle under test. All is measured from its first corner, so that no digit is lost far from the origin.
import { dot, greatest, largest } from './numbers.js';
import { axisSize, radius, remoteness, startX, startY, startZ } from './shape.js';

/** The shape's start, the second corner and the third. */
export let px: number = 0;
export let py: number = 0;
export let pz: number = 0;
export let bx: number = 0;
export let by: number = 0;
export let bz: number = 0;
export let cx: number = 0;
export let cy: number = 0;
export let cz: number = 0;

/** The unit normal of the front, and twice the area. They are zero for a triangle so thin that it is only its edges. */
export let faceX: number = 0;
export let faceY: number = 0;
export let faceZ: number = 0;
export let doubleArea: number = 0;

export let size: number = 0;
/** No coordinate that the tests work with is larger. */
export let span: number = 0;
/** How far the tests' own rounding may move a point. */
export let noise: number = 0;
/** That, and how far rounding may have moved the shape and the corners before they were given. */
export let slack: number = 0;

export function setTriangle(
  ax: number,
  ay: number,
  az: number,
  secondX: number,
  secondY: number,
  secondZ: number,
  thirdX: number,
  thirdY: number,
  thirdZ: number,
): void {
  px = startX - ax;
  py = startY - ay;
  pz = startZ - az;
  bx = secondX - ax;
  by = secondY - ay;
  bz = secondZ - az;
  cx = thirdX - ax;
  cy = thirdY - ay;
  cz = thirdZ - az;
  size = greatest(largest(bx, by, bz), largest(cx, cy, cz));
  span = largest(px, py, pz) + size + axisSize + radius;
  noise = 2e-15 * span;

  let x = by * cz - bz * cy;
  let y = bz * cx - bx * cz;
  let z = bx * cy - by * cx;
  let squared = dot(x, y, z, x, y, z);
  const bb = dot(bx, by, bz, bx, by, bz);
  const cc = dot(cx, cy, cz, cx, cy, cz);
  if (squared > 1e-20 * bb * cc) {
    if (squared < 0.05 * bb * cc) {
      // Rounding tilts a thin triangle's normal. Square to the longer side again, it errs only across the width.
      const longX = bb > cc ? bx : cx;
      const longY = bb > cc ? by : cy;
      const longZ = bb > cc ? bz : cz;
      const tilt = dot(x, y, z, longX, longY, longZ) / greatest(bb, cc);
      x -= tilt * longX;
      y -= tilt * longY;
      z -= tilt * longZ;
      squared = dot(x, y, z, x, y, z);
    }
    doubleArea = Math.sqrt(squared);
    faceX = x / doubleArea;
    faceY = y / doubleArea;
    faceZ = z / doubleArea;
  } else {
    // Its width counts as rounding, so that not even a point slips between its edges.
    if (squared > 0) noise += Math.sqrt(squared / greatest(bb, cc));
    doubleArea = 0;
    faceX = 0;
    faceY = 0;
    faceZ = 0;
  }
  slack = noise + 1e-15 * remoteness;
}

/** The height of the highest corner along a vector. */
export function top(x: number, y: number, z: number): number {
  return greatest(0, greatest(dot(bx, by, bz, x, y, z), dot(cx, cy, cz, x, y, z)));
}

/**
 * How far a point is to the left of an edge, seen from the front, times the edge's length. The point is measured from
 * the edge's start. Over `doubleArea`, it is the weight of the corner opposite.
 */
export function inside(x: number, y: number, z: number, ex: number, ey: number, ez: number): number {
  return dot(ey * z - ez * y, ez * x - ex * z, ex * y - ey * x, faceX, faceY, faceZ);
}
