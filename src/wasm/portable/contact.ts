// Where the shape and the triangle are nearest, or are parted most easily.
import { dot, greatest, largest, least, share } from './numbers.js';
import { axisSquared, axisX, axisY, axisZ, radius } from './shape.js';
import {
  bx,
  by,
  bz,
  cx,
  cy,
  cz,
  doubleArea,
  faceX,
  faceY,
  faceZ,
  inside,
  noise,
  px,
  py,
  pz,
  slack,
  top,
} from './triangle.js';

/** From the triangle to the shape's axis, along the normal. It is negative where the axis goes through. */
export let gap: number = 0;
/** A unit vector from the triangle to the shape. */
export let normalX: number = 0;
export let normalY: number = 0;
export let normalZ: number = 0;
/** The weights of the second and the third corner at the point of contact. */
export let second: number = 0;
export let third: number = 0;

export function setGap(distance: number, x: number, y: number, z: number): void {
  gap = distance;
  normalX = x;
  normalY = y;
  normalZ = z;
}

export function setWeights(v: number, w: number): void {
  second = v;
  third = w;
}

/** As `setWeights`, for a point that rounding may have put outside. */
export function setWeightsWithin(v: number, w: number): void {
  second = least(1, greatest(0, v));
  third = least(1 - second, greatest(0, w));
}

/** Whether the shape touches the triangle where it starts. If it does, the contact is set. */
export function overlaps(): boolean {
  const height = dot(px, py, pz, faceX, faceY, faceZ);
  const other = height + dot(axisX, axisY, axisZ, faceX, faceY, faceZ);
  const reach = radius + noise;
  if (least(height, other) > reach || greatest(height, other) < -reach) return false;
  approach(px, py, pz);
  if (gap > reach) return false;
  if (gap <= slack) separate(px, py, pz, faceX, faceY, faceZ);
  return true;
}

/** Finds the nearest points, with the axis starting at `x, y, z`. The normal means nothing at a gap of mere noise. */
export function approach(x: number, y: number, z: number): void {
  let pastFirst = true;
  let pastSecond = true;
  let pastThird = true;
  if (doubleArea > 0) {
    // Only one point of the axis can be nearer to the face than all are to the edges: that nearest the plane.
    const height = dot(x, y, z, faceX, faceY, faceZ);
    const other = height + dot(axisX, axisY, axisZ, faceX, faceY, faceZ);
    const crosses = height < 0 !== other < 0;
    let along: number = 0;
    if (crosses) along = height / (height - other);
    else if (Math.abs(other) < Math.abs(height)) along = 1;
    const nearX = x + along * axisX;
    const nearY = y + along * axisY;
    const nearZ = z + along * axisZ;
    // An edge must not be given a point that only rounding puts past it: the normal would lean the wrong way.
    const insideFirst = inside(nearX, nearY, nearZ, bx, by, bz);
    const insideSecond = -inside(nearX, nearY, nearZ, cx, cy, cz);
    const insideThird = inside(nearX - bx, nearY - by, nearZ - bz, cx - bx, cy - by, cz - bz);
    pastFirst = insideFirst < -0.5 * noise * largest(bx, by, bz);
    pastSecond = insideSecond < -0.5 * noise * largest(cx, cy, cz);
    pastThird = insideThird < -0.5 * noise * largest(cx - bx, cy - by, cz - bz);
    if (!pastFirst && !pastSecond && !pastThird) {
      const side: number = height < 0 ? -1 : 1;
      setGap(crosses ? 0 : least(Math.abs(height), Math.abs(other)), side * faceX, side * faceY, side * faceZ);
      setWeightsWithin(insideSecond / doubleArea, insideFirst / doubleArea);
      return;
    }
  }

  // A point is nearest to an edge that it is outside of.
  const all = axisSquared > 0;
  gap = Infinity;
  if ((all || pastFirst) && approachEdge(x, y, z, bx, by, bz)) setWeights(alongEdge, 0);
  if ((all || pastSecond) && approachEdge(x, y, z, cx, cy, cz)) setWeights(0, alongEdge);
  if ((all || pastThird) && approachEdge(x - bx, y - by, z - bz, cx - bx, cy - by, cz - bz)) {
    setWeights(1 - alongEdge, alongEdge);
  }
  straighten();
}

// The nearest edge so far, and how far along it and along the axis the nearest points lie, from 0 to 1.
let edgeX: number = 0;
let edgeY: number = 0;
let edgeZ: number = 0;
let alongEdge: number = 0;
let alongAxis: number = 0;

/** Takes an edge if it is nearer. Until `straighten`, the gap is squared and the normal is the whole offset. */
function approachEdge(x: number, y: number, z: number, ex: number, ey: number, ez: number): boolean {
  let s: number = 0;
  if (axisSquared > 0) {
    // By cross products, since the usual dot products lose twice the digits where the two are nearly parallel.
    const mx = ey * axisZ - ez * axisY;
    const my = ez * axisX - ex * axisZ;
    const mz = ex * axisY - ey * axisX;
    s = share(dot(y * ez - z * ey, z * ex - x * ez, x * ey - y * ex, mx, my, mz), dot(mx, my, mz, mx, my, mz));
  }
  const t = share(dot(x + s * axisX, y + s * axisY, z + s * axisZ, ex, ey, ez), dot(ex, ey, ez, ex, ey, ez));
  x -= t * ex;
  y -= t * ey;
  z -= t * ez;
  if (axisSquared > 0) {
    s = share(-dot(x, y, z, axisX, axisY, axisZ), axisSquared);
    x += s * axisX;
    y += s * axisY;
    z += s * axisZ;
  }
  const squared = dot(x, y, z, x, y, z);
  if (!(squared < gap)) return false;
  setGap(squared, x, y, z);
  edgeX = ex;
  edgeY = ey;
  edgeZ = ez;
  alongEdge = t;
  alongAxis = s;
  return true;
}

/** Makes a normal of the offset. A short one is mostly rounding along the edge and the axis, so that is taken out. */
function straighten(): void {
  let x = axisX;
  let y = axisY;
  let z = axisZ;
  if (alongEdge > 0 && alongEdge < 1) {
    const squared = dot(edgeX, edgeY, edgeZ, edgeX, edgeY, edgeZ);
    removeFromNormal(edgeX, edgeY, edgeZ, squared);
    const part = dot(x, y, z, edgeX, edgeY, edgeZ) / squared;
    x -= part * edgeX;
    y -= part * edgeY;
    z -= part * edgeZ;
  }
  if (alongAxis > 0 && alongAxis < 1) {
    const squared = dot(x, y, z, x, y, z);
    if (squared > 1e-20 * axisSquared) removeFromNormal(x, y, z, squared);
  }
  const distance = Math.sqrt(dot(normalX, normalY, normalZ, normalX, normalY, normalZ));
  if (distance > 0) setGap(distance, normalX / distance, normalY / distance, normalZ / distance);
  else gap = 0;
}

function removeFromNormal(x: number, y: number, z: number, squared: number): void {
  const part = dot(normalX, normalY, normalZ, x, y, z) / squared;
  normalX -= part * x;
  normalY -= part * y;
  normalZ -= part * z;
}

/**
 * For an axis that meets the triangle, and so has no direction from it: finds the shortest way to part them. Where
 * both sides are as good, it takes that of the second vector. The weights stay as they are.
 */
export function separate(x: number, y: number, z: number, sideX: number, sideY: number, sideZ: number): void {
  gap = -Infinity;
  tryParting(x, y, z, faceX, faceY, faceZ);
  tryAcross(x, y, z, bx, by, bz);
  tryAcross(x, y, z, cx, cy, cz);
  tryAcross(x, y, z, cx - bx, cy - by, cz - bz);
  if (doubleArea === 0) {
    // Both may lie on one line, and then any direction square to it will do.
    tryAcross(x, y, z, 1, 0, 0);
    tryAcross(x, y, z, 0, 1, 0);
    tryParting(x, y, z, 0, bz, -by);
    tryParting(x, y, z, 0, cz, -cy);
    tryParting(x, y, z, 0, 1, 0);
  }
  const opposite = gapAlong(x, y, z, -normalX, -normalY, -normalZ);
  if (opposite >= gap - 2 * slack && dot(normalX, normalY, normalZ, sideX, sideY, sideZ) < 0) {
    setGap(opposite, -normalX, -normalY, -normalZ);
  }
}

function tryAcross(x: number, y: number, z: number, ex: number, ey: number, ez: number): void {
  tryParting(x, y, z, ey * axisZ - ez * axisY, ez * axisX - ex * axisZ, ex * axisY - ey * axisX);
}

/** A direction must be better by more than rounding, so the face's own normal keeps a tie. */
function tryParting(x: number, y: number, z: number, nx: number, ny: number, nz: number): void {
  const length = Math.sqrt(dot(nx, ny, nz, nx, ny, nz));
  if (length === 0) return;
  nx /= length;
  ny /= length;
  nz /= length;
  const above = gapAlong(x, y, z, nx, ny, nz);
  const beneath = gapAlong(x, y, z, -nx, -ny, -nz);
  if (greatest(above, beneath) <= gap + slack) return;
  if (above >= beneath) setGap(above, nx, ny, nz);
  else setGap(beneath, -nx, -ny, -nz);
}

function gapAlong(x: number, y: number, z: number, nx: number, ny: number, nz: number): number {
  return dot(x, y, z, nx, ny, nz) + least(0, dot(axisX, axisY, axisZ, nx, ny, nz)) - top(nx, ny, nz);
}

/** Whether the contact is on the triangle's front, for `faces` of 1, or its back, for −1. For 0 it may be on either. */
export function isOnSide(faces: number): boolean {
  return faces * dot(normalX, normalY, normalZ, faceX, faceY, faceZ) >= -1e-9;
}
