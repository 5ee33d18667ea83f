// A box is six numbers in a list: its lowest corner, then its highest. One whose lowest x is above its highest is empty.

export type Boxes = Float64Array | number[];

/** Far beyond any mesh, and yet finite, as the tests of a box need. */
const FARTHEST = 1e150;

export const blankBox = (): number[] => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export function copyBox(box: readonly number[], out: Boxes, at: number): void {
  for (let cell = 0; cell < 6; cell++) out[at + cell] = box[cell];
}

/** Widens the box at `at` to hold the one at `from`. */
export function includeBox(boxes: ArrayLike<number>, from: number, out: Boxes, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (boxes[from + axis] < out[at + axis]) out[at + axis] = boxes[from + axis];
    if (boxes[from + axis + 3] > out[at + axis + 3]) out[at + axis + 3] = boxes[from + axis + 3];
  }
}

/** Writes a box that holds `box` under an affine matrix. */
export function placeBox(box: readonly number[], m: ArrayLike<number>, out: Boxes, at: number): void {
  if (!(box[0] <= box[3])) {
    copyBox(box, out, at);
    return;
  }
  for (let row = 0; row < 3; row++) {
    let low = m[12 + row];
    let high = low;
    let size = Math.abs(low);
    for (let axis = 0; axis < 3; axis++) {
      const first = m[axis * 4 + row] * box[axis];
      const second = m[axis * 4 + row] * box[axis + 3];
      low += Math.min(first, second);
      high += Math.max(first, second);
      size += Math.abs(first) + Math.abs(second);
    }
    writeSides(low, high, size, out, at + row);
  }
}

/** Writes a box that holds all within `radius` of the line from one matrix's translation to another's. */
export function enclosePath(a: ArrayLike<number>, b: ArrayLike<number>, radius: number, out: Boxes, at: number): void {
  for (let row = 0; row < 3; row++) {
    const low = Math.min(a[12 + row], b[12 + row]) - radius;
    const high = Math.max(a[12 + row], b[12 + row]) + radius;
    writeSides(low, high, Math.abs(low) + Math.abs(high), out, at + row);
  }
}

/** Leaves room for the rounding of numbers of that size, so that no box is flat. An overflow takes in everything. */
function writeSides(low: number, high: number, size: number, out: Boxes, at: number): void {
  const room = 1e-13 * size + 1e-9 * (high - low) + 1e-100;
  const fits = size < FARTHEST;
  out[at] = fits ? low - room : -FARTHEST;
  out[at + 3] = fits ? high + room : FARTHEST;
}
