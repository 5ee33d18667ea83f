// A box along the axes against the triangle, by the thirteen directions that can part them.
import { gap, setGap, setWeights, setWeightsWithin } from './contact.js';
import { dot, greatest, least, share } from './numbers.js';
import { bx, by, bz, cx, cy, cz, doubleArea, faceX, faceY, faceZ, inside, size, top } from './triangle.js';

// The box, measured from the triangle's first corner.
let minX: number = 0;
let minY: number = 0;
let minZ: number = 0;
let maxX: number = 0;
let maxY: number = 0;
let maxZ: number = 0;
/** Rounding grows with the triangle, and not with the box, which may be endless. */
let margin: number = 0;

/** Whether the box, measured from the triangle's first corner, touches it. If it does, the contact is set. */
export function overlapsBox(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
  minX = x0;
  minY = y0;
  minZ = z0;
  maxX = x1;
  maxY = y1;
  maxZ = z1;
  margin = 4e-15 * size;
  setGap(-Infinity, 0, 1, 0);
  if (parts(faceX, faceY, faceZ) || parts(1, 0, 0) || parts(0, 1, 0) || parts(0, 0, 1)) return false;
  if (edgeParts(bx, by, bz) || edgeParts(cx, cy, cz) || edgeParts(cx - bx, cy - by, cz - bz)) return false;
  findPoint();
  return true;
}

function edgeParts(x: number, y: number, z: number): boolean {
  return parts(0, z, -y) || parts(-z, 0, x) || parts(y, -x, 0);
}

/** Whether there is a gap along a direction. It keeps the least overlap, and the earlier direction in a tie. */
function parts(x: number, y: number, z: number): boolean {
  const length = Math.sqrt(dot(x, y, z, x, y, z));
  if (length === 0) return false;
  return partsOneWay(x / length, y / length, z / length) || partsOneWay(-x / length, -y / length, -z / length);
}

function partsOneWay(x: number, y: number, z: number): boolean {
  const distance = dot(x > 0 ? minX : maxX, y > 0 ? minY : maxY, z > 0 ? minZ : maxZ, x, y, z) - top(x, y, z);
  if (distance > gap + margin) setGap(distance, x, y, z);
  return distance > margin;
}

// The part of an edge that is in the box, from 0 to 1.
let enter: number = 0;
let leave: number = 0;

/** Finds a point of the triangle that is in the box: the mean of the middles of its edges' parts there, if any are. */
function findPoint(): void {
  let v: number = 0;
  let w: number = 0;
  let count: number = 0;
  if (clip(0, 0, 0, bx, by, bz)) {
    v += (enter + leave) / 2;
    count += 1;
  }
  if (clip(0, 0, 0, cx, cy, cz)) {
    w += (enter + leave) / 2;
    count += 1;
  }
  if (clip(bx, by, bz, cx - bx, cy - by, cz - bz)) {
    v += 1 - (enter + leave) / 2;
    w += (enter + leave) / 2;
    count += 1;
  }
  if (count > 0) setWeights(v / count, w / count);
  else if (doubleArea > 0) crossDiagonal();
  else setWeights(0, 0);
}

/** With no edge in it, all that the box has of the plane is in the triangle. Its steepest diagonal crosses there. */
function crossDiagonal(): void {
  let x = within(faceX > 0 ? minX : maxX);
  let y = within(faceY > 0 ? minY : maxY);
  let z = within(faceZ > 0 ? minZ : maxZ);
  const toX = within(faceX > 0 ? maxX : minX) - x;
  const toY = within(faceY > 0 ? maxY : minY) - y;
  const toZ = within(faceZ > 0 ? maxZ : minZ) - z;
  const rise = dot(toX, toY, toZ, faceX, faceY, faceZ);
  const along = rise > 0 ? share(-dot(x, y, z, faceX, faceY, faceZ), rise) : 0.5;
  x += along * toX;
  y += along * toY;
  z += along * toZ;
  setWeightsWithin(-inside(x, y, z, cx, cy, cz) / doubleArea, inside(x, y, z, bx, by, bz) / doubleArea);
}

function within(coordinate: number): number {
  return least(size, greatest(-size, coordinate));
}

function clip(x: number, y: number, z: number, ex: number, ey: number, ez: number): boolean {
  enter = 0;
  leave = 1;
  return clipAxis(minX - x, maxX - x, ex) && clipAxis(minY - y, maxY - y, ey) && clipAxis(minZ - z, maxZ - z, ez);
}

function clipAxis(low: number, high: number, step: number): boolean {
  low -= 4 * margin;
  high += 4 * margin;
  if (step === 0) return low <= 0 && high >= 0;
  enter = greatest(enter, least(low / step, high / step));
  leave = least(leave, greatest(low / step, high / step));
  return enter <= leave;
}
