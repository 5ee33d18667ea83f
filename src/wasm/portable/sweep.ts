// The gap between two convex shapes is a convex function of how far one has moved along a line. So Newton's method,
// begun at the start, never steps past the first touch, and reaches a face or a crossing edge in one step.
import { approach, gap, isOnSide, normalX, normalY, normalZ, second, separate, third } from './contact.js';
import { dot, greatest, largest, least } from './numbers.js';
import { axisX, axisY, axisZ, directionX, directionY, directionZ, length, radius } from './shape.js';
import { bx, by, bz, cx, cy, cz, faceX, faceY, faceZ, noise, px, py, pz, size, slack, span, top } from './triangle.js';

/** As parts of the radius: a floor is flat if it rises no more, and a shape rests on it if it is sunk no more. */
export const FLAT: number = 1e-4;
const RESTING: number = 1e-2;
/** A grazing touch takes a step for each of half a double's bits, and nothing takes more. */
const MOST_STEPS = 64;

/** How far the shape is in the triangle at the start, negative if it is clear. */
export let depth: number = 0;

/** Measures the contact at the start. Gives false if the shape is plainly clear of the triangle up to `limit`. */
export function beginSweep(limit: number): boolean {
  const height = dot(px, py, pz, faceX, faceY, faceZ);
  const rise = dot(axisX, axisY, axisZ, faceX, faceY, faceZ);
  const climb = least(limit, 4 * span) * dot(directionX, directionY, directionZ, faceX, faceY, faceZ);
  const reach = radius + FLAT * radius + 8 * slack;
  if (height + least(0, rise) + least(0, climb) > reach) return false;
  if (height + greatest(0, rise) + greatest(0, climb) < -reach) return false;
  approach(px, py, pz);
  // A shape with no thickness that lies in the triangle is taken to be on its front.
  if (isThrough()) separate(px, py, pz, faceX, faceY, faceZ);
  depth = radius - gap;
  return true;
}

/** After `beginSweep`: how far the shape goes before it touches, with the contact set, or −1. */
export function finishSweep(limit: number): number {
  let distance: number = 0;
  if (depth < -slack) {
    for (let step = 0; step < MOST_STEPS; step++) {
      // A shape with no thickness stops short of a back face, so that the next sweep knows which side it is on.
      const left = gap - (isOnSide(1) ? radius : greatest(radius, 4 * slack));
      if (left <= noise || gap <= slack) break;
      const rate = closingRate();
      if (!(rate > 0)) return -1;
      distance += left / rate;
      if (distance > least(limit, 8 * span)) return -1;
      approachAt(distance);
    }
    if (distance > 0 && isThrough()) {
      const x = px + distance * directionX;
      const y = py + distance * directionY;
      const z = pz + distance * directionZ;
      separate(x, y, z, -directionX, -directionY, -directionZ);
    }
  }
  return goesDeeper(distance) ? distance : -1;
}

/** Whether the axis is too near the triangle to take a direction from. */
function isThrough(): boolean {
  return gap <= 5 * slack;
}

function approachAt(distance: number): void {
  approach(px + distance * directionX, py + distance * directionY, pz + distance * directionZ);
}

/** How fast the gap closes, for each unit that the shape moves. */
function closingRate(): number {
  return -dot(normalX, normalY, normalZ, directionX, directionY, directionZ);
}

/** The slope that rounding may have given to the triangle. */
function roundedSlope(): number {
  return least(1e-6, slack / size);
}

/**
 * Whether the shape, from its contact at `distance`, would sink by more than rounding if it went on for ever. One that
 * slides over an edge does not. The displacement's length has no say, or small steps would creep through a wall.
 */
function goesDeeper(distance: number): boolean {
  let rate = closingRate();
  if (isThrough()) return rate > roundedSlope();
  if (!(rate > 0)) return false;
  // It comes at least this much nearer to the point of contact alone.
  if (gap * rate * rate > 4 * slack) return true;

  const goal = gap - 2 * slack;
  let ahead = distance;
  for (let step = 0; step < MOST_STEPS && rate > 0 && gap > goal + slack; step++) {
    ahead += (gap - goal) / rate;
    if (ahead > 8 * span) return false;
    approachAt(ahead);
    rate = closingRate();
  }
  if (gap > goal + slack) return false;
  approachAt(distance);
  return true;
}

/**
 * After `beginSweep`: whether the shape rests on the triangle and moves along it or away, or is sunk in its face and
 * moves along it. Nothing beneath the plane of that contact is then in the way: the shape gets no deeper in it than it
 * is in this triangle.
 */
export function slides(): boolean {
  const margin = FLAT * radius + slack;
  if (depth < -margin - 4 * slack || gap < -slack) return false;
  const rate = closingRate();
  if (rate * length > margin) return false;
  if (depth > RESTING * radius + slack) {
    const onFace = Math.abs(dot(normalX, normalY, normalZ, faceX, faceY, faceZ)) > 1 - 1e-12;
    return onFace && rate <= roundedSlope() && rate >= -FLAT;
  }
  // Rounding its corners to singles may have tilted the surface, unless it is still square to an axis.
  const tilt = Math.abs(normalX) + Math.abs(normalY) + Math.abs(normalZ) - largest(normalX, normalY, normalZ);
  return rate <= roundedSlope() + least(2 * tilt, FLAT / 2);
}

/** The height of the point of contact along the normal, from the shape's start. */
export function contactHeight(): number {
  const x = second * bx + third * cx - px;
  const y = second * by + third * cy - py;
  const z = second * bz + third * cz - pz;
  return dot(x, y, z, normalX, normalY, normalZ);
}

/** Whether the triangle lies in or beneath a plane, given by its unit normal and its `contactHeight`. */
export function isBeneath(x: number, y: number, z: number, height: number): boolean {
  return top(x, y, z) - dot(px, py, pz, x, y, z) <= height + FLAT * radius + 2 * slack;
}
