// The twin of kernels/mesh/query.ts, which has the laws.

import * as layout from '../../layouts/query.js';
import {
  HIT_POINT,
  HIT_TRIANGLE,
  NO_TRIANGLE,
  RAY_DIRECTION,
  RAY_FACES,
  RAY_FAR,
  RAY_LENGTH,
  RAY_ORIGIN,
} from '../../layouts/ray.js';
import type { KernelMemory } from '../../memory.js';
import { overlapsBox } from '../../portable/box.js';
import { gap, isOnSide, normalX, normalY, normalZ, overlaps, second, third } from '../../portable/contact.js';
import { radius, setPath, setShape } from '../../portable/shape.js';
import { beginSweep, contactHeight, depth, finishSweep, isBeneath, slides } from '../../portable/sweep.js';
import { bx, by, bz, cx, cy, cz, setTriangle } from '../../portable/triangle.js';
import { approachTriangle } from './closest.js';
import { intersectTriangle, prepareRay } from './triangle.js';

const STEP = layout.CORNER_BYTES / 8;

function loadThree(float64: Float64Array, pointer: number): [number, number, number] {
  return [float64[pointer >>> 3], float64[(pointer >>> 3) + 1], float64[(pointer >>> 3) + 2]];
}

function storeThree(float64: Float64Array, pointer: number, x: number, y: number, z: number): void {
  float64[pointer >>> 3] = x;
  float64[(pointer >>> 3) + 1] = y;
  float64[(pointer >>> 3) + 2] = z;
}

export function prepareQuery(memory: KernelMemory, query: number): void {
  const { float64, uint32 } = memory;
  const kind = uint32[(query + layout.QUERY_KIND) >>> 2];
  if (kind === layout.NEAREST_RAY || kind === layout.EVERY_RAY) {
    prepareRay(memory, query);
    return;
  }
  const reach = float64[(query + layout.QUERY_RADIUS) >>> 3];
  setShape(...loadThree(float64, query + RAY_ORIGIN), ...loadThree(float64, query + layout.QUERY_AXIS), reach);
  setPath(...loadThree(float64, query + RAY_DIRECTION), float64[(query + RAY_LENGTH) >>> 3]);
}

export function testTriangle(memory: KernelMemory, query: number, triangle: number): void {
  const kind = memory.uint32[(query + layout.QUERY_KIND) >>> 2];
  const test = kind === layout.SWEEP || kind >= layout.OVERLAP ? testShape : testPoint;
  const found = test(memory, query, kind, triangle);
  if (!found || !memory.uint32[(query + layout.QUERY_SWAPPED) >>> 2]) return;
  const [u, v, w] = loadThree(memory.float64, found + layout.FOUND_WEIGHTS);
  storeThree(memory.float64, found + layout.FOUND_WEIGHTS, u, w, v);
}

function testPoint(memory: KernelMemory, query: number, kind: number, triangle: number): number {
  const { float64, int32 } = memory;
  const a = (query + layout.QUERY_CORNERS) >>> 3;
  const far = float64[(query + RAY_FAR) >>> 3];
  int32[(query + HIT_TRIANGLE) >>> 2] = NO_TRIANGLE;
  const test = kind === layout.CLOSEST_POINT ? approachTriangle : intersectTriangle;
  test(memory, query, float64, a, a + STEP, a + 2 * STEP, triangle);
  if (int32[(query + HIT_TRIANGLE) >>> 2] === NO_TRIANGLE) return 0;
  const distance = float64[(query + RAY_FAR) >>> 3];
  float64[(query + RAY_FAR) >>> 3] = far;
  const found = keep(memory, query, distance, 0, triangle);
  const point = (query + HIT_POINT) >>> 3;
  if (found) float64.copyWithin((found + layout.FOUND_POINT) >>> 3, point, point + 9);
  return found;
}

function testShape(memory: KernelMemory, query: number, kind: number, triangle: number): number {
  const { float64 } = memory;
  const a = (query + layout.QUERY_CORNERS) >>> 3;
  const [b, c] = [a + STEP, a + 2 * STEP];
  const [x, y, z] = [float64[a], float64[a + 1], float64[a + 2]];
  setTriangle(x, y, z, float64[b], float64[b + 1], float64[b + 2], float64[c], float64[c + 1], float64[c + 2]);
  let found = 0;
  if (kind === layout.SWEEP) {
    const distance = sweep(memory, query);
    if (distance >= 0) found = keep(memory, query, distance, distance === 0 ? depth : 0, triangle);
  } else {
    const touches = kind === layout.OVERLAP_BOX ? touchesBox(float64, query, x, y, z) : overlaps();
    if (touches && isOnSide(float64[(query + RAY_FACES) >>> 3])) {
      found = keep(memory, query, 0, Math.max(0, radius - gap), triangle);
    }
  }
  if (!found) return 0;
  const point = found + layout.FOUND_POINT;
  storeThree(
    float64,
    point,
    x + (second * bx + third * cx),
    y + (second * by + third * cy),
    z + (second * bz + third * cz),
  );
  storeThree(float64, found + layout.FOUND_NORMAL, normalX, normalY, normalZ);
  storeThree(float64, found + layout.FOUND_WEIGHTS, Math.abs(1 - second - third), second, third);
  return found;
}

function touchesBox(float64: Float64Array, query: number, x: number, y: number, z: number): boolean {
  const [minX, minY, minZ] = loadThree(float64, query + layout.PROBE_MIN);
  const [maxX, maxY, maxZ] = loadThree(float64, query + layout.PROBE_MAX);
  return overlapsBox(minX - x, minY - y, minZ - z, maxX - x, maxY - y, maxZ - z);
}

function sweep({ float64, uint32 }: KernelMemory, query: number): number {
  const far = float64[(query + RAY_FAR) >>> 3];
  const faces = float64[(query + RAY_FACES) >>> 3];
  if (!beginSweep(far)) return -1;
  if (uint32[(query + layout.QUERY_SLIDES) >>> 2]) {
    let plane = uint32[(query + layout.QUERY_LIST) >>> 2];
    for (let left = uint32[(query + layout.QUERY_COUNT) >>> 2]; left > 0; left--, plane += layout.FOUND_BYTES) {
      const height = float64[(plane + layout.FOUND_DISTANCE) >>> 3];
      if (isBeneath(...loadThree(float64, plane + layout.FOUND_NORMAL), height)) return -1;
    }
  } else if (slides() && isOnSide(faces)) {
    const plane = append(uint32, query);
    if (plane) {
      storeThree(float64, plane + layout.FOUND_NORMAL, normalX, normalY, normalZ);
      float64[(plane + layout.FOUND_DISTANCE) >>> 3] = contactHeight();
    }
  }
  const distance = finishSweep(far);
  return isOnSide(faces) ? distance : -1;
}

function append(uint32: Uint32Array, query: number): number {
  const count = uint32[(query + layout.QUERY_COUNT) >>> 2]++;
  if (count >= uint32[(query + layout.QUERY_CAPACITY) >>> 2]) return 0;
  return uint32[(query + layout.QUERY_LIST) >>> 2] + count * layout.FOUND_BYTES;
}

function keep(memory: KernelMemory, query: number, distance: number, sunk: number, triangle: number): number {
  const { float64, int32, uint32 } = memory;
  const object = uint32[(query + layout.QUERY_OBJECT) >>> 2];
  const mesh = uint32[(query + layout.QUERY_MESH) >>> 2];
  let found = query + layout.QUERY_BEST;
  if (uint32[(query + layout.QUERY_KIND) >>> 2] >= layout.EVERY_RAY) {
    found = append(uint32, query);
    if (!found) return 0;
  } else {
    const lead =
      float64[(found + layout.FOUND_DISTANCE) >>> 3] - distance ||
      sunk - float64[(found + layout.FOUND_DEPTH) >>> 3] ||
      uint32[(found + layout.FOUND_OBJECT) >>> 2] - object ||
      uint32[(found + layout.FOUND_TRIANGLE) >>> 2] - triangle ||
      uint32[(found + layout.FOUND_MESH) >>> 2] - mesh;
    if (int32[(found + layout.FOUND_TRIANGLE) >>> 2] !== NO_TRIANGLE && lead <= 0) return 0;
    float64[(query + RAY_FAR) >>> 3] = distance;
  }
  float64[(found + layout.FOUND_DISTANCE) >>> 3] = distance;
  float64[(found + layout.FOUND_DEPTH) >>> 3] = sunk;
  uint32[(found + layout.FOUND_TRIANGLE) >>> 2] = triangle;
  uint32[(found + layout.FOUND_OBJECT) >>> 2] = object;
  uint32[(found + layout.FOUND_MESH) >>> 2] = mesh;
  return found;
}
