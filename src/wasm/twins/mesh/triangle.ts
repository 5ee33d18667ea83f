// The twin of kernels/mesh/triangle.ts, which has the reasons. Both round alike, so they give the same bits.

import {
  HIT_NORMAL,
  HIT_POINT,
  HIT_TRIANGLE,
  HIT_WEIGHTS,
  RAY_DIRECTION,
  RAY_FACES,
  RAY_FAR,
  RAY_LENGTH,
  RAY_NEAR,
  RAY_ORIGIN,
  VIEW_AXES,
  VIEW_DIRECTION,
  VIEW_ORIGIN,
} from '../../layouts/ray.js';
import type { KernelMemory } from '../../memory.js';

/** Call it whenever the record's origin or direction has changed. It keeps the hit. */
export function prepareRay({ float64, uint32 }: KernelMemory, ray: number): void {
  const origin = (ray + RAY_ORIGIN) >>> 3;
  const direction = (ray + RAY_DIRECTION) >>> 3;
  let longest = 0;
  for (let axis = 1; axis < 3; axis++) {
    if (Math.abs(float64[direction + axis]) > Math.abs(float64[direction + longest])) longest = axis;
  }
  for (let place = 0; place < 3; place++) {
    const axis = (longest + 1 + place) % 3;
    uint32[((ray + VIEW_AXES) >>> 2) + place] = axis;
    float64[((ray + VIEW_ORIGIN) >>> 3) + place] = float64[origin + axis];
    float64[((ray + VIEW_DIRECTION) >>> 3) + place] = float64[direction + axis];
  }
}

/**
 * Tests the triangle whose corners begin at the elements `a`, `b` and `c` of `positions`. A hit that is nearer than
 * the record's, or as near and of a lower `triangle`, replaces it and gives true.
 */
export function intersectTriangle(
  memory: KernelMemory,
  ray: number,
  positions: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
  triangle: number,
): boolean {
  const { float64, uint32 } = memory;
  const axes = (ray + VIEW_AXES) >>> 2;
  const origin = (ray + VIEW_ORIGIN) >>> 3;
  const direction = (ray + VIEW_DIRECTION) >>> 3;
  const x = uint32[axes];
  const y = uint32[axes + 1];
  const z = uint32[axes + 2];
  const dx = float64[direction];
  const dy = float64[direction + 1];
  const dz = float64[direction + 2];

  const az = positions[a + z] - float64[origin + 2];
  const bz = positions[b + z] - float64[origin + 2];
  const cz = positions[c + z] - float64[origin + 2];
  const ax = (positions[a + x] - float64[origin]) * dz - az * dx;
  const bx = (positions[b + x] - float64[origin]) * dz - bz * dx;
  const cx = (positions[c + x] - float64[origin]) * dz - cz * dx;
  const ay = (positions[a + y] - float64[origin + 1]) * dz - az * dy;
  const by = (positions[b + y] - float64[origin + 1]) * dz - bz * dy;
  const cy = (positions[c + y] - float64[origin + 1]) * dz - cz * dy;

  let u = cx * by - cy * bx;
  let v = ax * cy - ay * cx;
  let w = bx * ay - by * ax;
  if (differInSign(u, v, w)) return false;
  const small = 1e-3 * (Math.abs(ax) + Math.abs(bx) + Math.abs(cx)) * (Math.abs(ay) + Math.abs(by) + Math.abs(cy));
  if (Math.min(Math.abs(u), Math.abs(v), Math.abs(w)) <= small) {
    u += productError(cx, by) - productError(cy, bx);
    v += productError(ax, cy) - productError(ay, cx);
    w += productError(bx, ay) - productError(by, ax);
    if (differInSign(u, v, w)) return false;
  }

  const sum = u + v + w;
  if (sum === 0 || sum * dz * float64[(ray + RAY_FACES) >>> 3] < 0) return false;
  v = Math.abs(v / sum);
  w = Math.abs(w / sum);
  const distance = ((az + v * (bz - az) + w * (cz - az)) / dz) * float64[(ray + RAY_LENGTH) >>> 3];
  const far = float64[(ray + RAY_FAR) >>> 3];
  if (!(distance >= float64[(ray + RAY_NEAR) >>> 3] && distance <= far)) return false;
  if (distance === far && triangle >= uint32[(ray + HIT_TRIANGLE) >>> 2]) return false;

  float64[(ray + RAY_FAR) >>> 3] = Math.abs(distance);
  uint32[(ray + HIT_TRIANGLE) >>> 2] = triangle;
  describeHit(memory, ray, positions, a, b, c, Math.abs(u / sum), v, w);
  return true;
}

/** Writes a hit's weights, its point, and its triangle's normal at any length. */
export function describeHit(
  { float64 }: KernelMemory,
  record: number,
  positions: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
  u: number,
  v: number,
  w: number,
): void {
  for (let axis = 0; axis < 3; axis++) {
    const start = positions[a + axis];
    const next = (axis + 1) % 3;
    const last = (axis + 2) % 3;
    const at = (record >>> 3) + axis;
    float64[at + HIT_WEIGHTS / 8] = axis === 0 ? u : axis === 1 ? v : w;
    float64[at + HIT_POINT / 8] = start + (v * (positions[b + axis] - start) + w * (positions[c + axis] - start));
    float64[at + HIT_NORMAL / 8] =
      (positions[b + next] - positions[a + next]) * (positions[c + last] - positions[a + last]) -
      (positions[b + last] - positions[a + last]) * (positions[c + next] - positions[a + next]);
  }
}

function differInSign(u: number, v: number, w: number): boolean {
  return (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0);
}

function productError(a: number, b: number): number {
  const aHigh = highHalf(a);
  const bHigh = highHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function highHalf(value: number): number {
  return value * 134217729 - (value * 134217729 - value);
}
