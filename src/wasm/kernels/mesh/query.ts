// Puts a query of any kind to one triangle in the world, and keeps what it finds. Whatever holds triangles walks its own
// boxes, and calls these.
import {
  CLOSEST_POINT,
  CORNER_BYTES,
  EVERY_RAY,
  FOUND_BYTES,
  FOUND_DEPTH,
  FOUND_DISTANCE,
  FOUND_MESH,
  FOUND_NORMAL,
  FOUND_OBJECT,
  FOUND_POINT,
  FOUND_TRIANGLE,
  FOUND_WEIGHTS,
  NEAREST_RAY,
  OVERLAP,
  OVERLAP_BOX,
  PROBE_MAX,
  PROBE_MIN,
  QUERY_AXIS,
  QUERY_BEST,
  QUERY_CAPACITY,
  QUERY_CORNERS,
  QUERY_COUNT,
  QUERY_KIND,
  QUERY_LIST,
  QUERY_MESH,
  QUERY_OBJECT,
  QUERY_RADIUS,
  QUERY_SLIDES,
  QUERY_SWAPPED,
  SWEEP,
} from '../../layouts/query';
import {
  HIT_POINT,
  HIT_TRIANGLE,
  NO_TRIANGLE,
  RAY_DIRECTION,
  RAY_FACES,
  RAY_FAR,
  RAY_LENGTH,
  RAY_ORIGIN,
} from '../../layouts/ray';
import { overlapsBox } from '../../portable/box.js';
import { gap, isOnSide, normalX, normalY, normalZ, overlaps, second, third } from '../../portable/contact.js';
import { greatest } from '../../portable/numbers.js';
import { radius, setPath, setShape } from '../../portable/shape.js';
import { beginSweep, contactHeight, depth, finishSweep, isBeneath, slides } from '../../portable/sweep.js';
import { bx, by, bz, cx, cy, cz, setTriangle } from '../../portable/triangle.js';
import { approachTriangle } from './closest';
import { intersectTriangle, prepareRay, storeThree } from './triangle';

const A = QUERY_CORNERS;
const B = A + CORNER_BYTES;
const C = B + CORNER_BYTES;

export function isRay(query: usize): bool {
  const kind = load<i32>(query, QUERY_KIND);
  return kind === NEAREST_RAY || kind === EVERY_RAY;
}

/** Call it at the start of each kernel that tests triangles. */
export function prepareQuery(query: usize): void {
  if (isRay(query)) {
    prepareRay(query);
    return;
  }
  setShape(
    load<f64>(query, RAY_ORIGIN),
    load<f64>(query, RAY_ORIGIN + 8),
    load<f64>(query, RAY_ORIGIN + 16),
    load<f64>(query, QUERY_AXIS),
    load<f64>(query, QUERY_AXIS + 8),
    load<f64>(query, QUERY_AXIS + 16),
    load<f64>(query, QUERY_RADIUS),
  );
  setPath(
    load<f64>(query, RAY_DIRECTION),
    load<f64>(query, RAY_DIRECTION + 8),
    load<f64>(query, RAY_DIRECTION + 16),
    load<f64>(query, RAY_LENGTH),
  );
}

/** Tests the triangle whose corners are in the record. */
export function testTriangle(query: usize, triangle: u32): void {
  const kind = load<i32>(query, QUERY_KIND);
  const isShape = kind === SWEEP || kind >= OVERLAP;
  const found = isShape ? testShape(query, kind, triangle) : testPoint(query, kind, triangle);
  if (!found || !load<u32>(query, QUERY_SWAPPED)) return;
  const pair = v128.load(found, FOUND_WEIGHTS + 8);
  v128.store(found, f64x2.shuffle(pair, pair, 1, 0), FOUND_WEIGHTS + 8);
}

/** Gives where it has kept a hit, or 0, as `testShape` does. */
function testPoint(query: usize, kind: i32, triangle: u32): usize {
  // These tests are left no tie to break, since they know of no objects.
  const far = load<f64>(query, RAY_FAR);
  store<u32>(query, NO_TRIANGLE, HIT_TRIANGLE);
  if (kind === CLOSEST_POINT) approachTriangle<f64>(query, query + A, query + B, query + C, triangle);
  else intersectTriangle<f64>(query, query + A, query + B, query + C, triangle);
  if (load<i32>(query, HIT_TRIANGLE) === NO_TRIANGLE) return 0;
  const distance = load<f64>(query, RAY_FAR);
  store<f64>(query, far, RAY_FAR);
  const found = keep(query, distance, 0, triangle);
  if (!found) return 0;
  // The point, the normal and the weights lie in the same order in both.
  for (let at = 0; at < 72; at += 8) store<f64>(found + at, load<f64>(query + at, HIT_POINT), FOUND_POINT);
  return found;
}

function testShape(query: usize, kind: i32, triangle: u32): usize {
  const x = load<f64>(query, A);
  const y = load<f64>(query, A + 8);
  const z = load<f64>(query, A + 16);
  inline.always(
    setTriangle(
      x,
      y,
      z,
      load<f64>(query, B),
      load<f64>(query, B + 8),
      load<f64>(query, B + 16),
      load<f64>(query, C),
      load<f64>(query, C + 8),
      load<f64>(query, C + 16),
    ),
  );
  let found: usize = 0;
  if (kind === SWEEP) {
    const distance = sweep(query);
    if (distance >= 0) found = keep(query, distance, distance === 0 ? depth : 0, triangle);
  } else {
    const touches =
      kind === OVERLAP_BOX
        ? overlapsBox(
            load<f64>(query, PROBE_MIN) - x,
            load<f64>(query, PROBE_MIN + 8) - y,
            load<f64>(query, PROBE_MIN + 16) - z,
            load<f64>(query, PROBE_MAX) - x,
            load<f64>(query, PROBE_MAX + 8) - y,
            load<f64>(query, PROBE_MAX + 16) - z,
          )
        : overlaps();
    if (touches && isOnSide(load<f64>(query, RAY_FACES))) found = keep(query, 0, greatest(0, radius - gap), triangle);
  }
  if (!found) return 0;
  storeThree(
    found + FOUND_POINT,
    x + (second * bx + third * cx),
    y + (second * by + third * cy),
    z + (second * bz + third * cz),
  );
  storeThree(found + FOUND_NORMAL, normalX, normalY, normalZ);
  storeThree(found + FOUND_WEIGHTS, abs(1 - second - third), second, third);
  return found;
}

/** How far the shape goes before the triangle stops it, or −1. */
function sweep(query: usize): f64 {
  const far = load<f64>(query, RAY_FAR);
  const faces = load<f64>(query, RAY_FACES);
  if (!beginSweep(far)) return -1;
  if (load<u32>(query, QUERY_SLIDES)) {
    let plane = load<usize>(query, QUERY_LIST);
    for (let left = load<u32>(query, QUERY_COUNT); left > 0; left--, plane += FOUND_BYTES) {
      const x = load<f64>(plane, FOUND_NORMAL);
      const y = load<f64>(plane, FOUND_NORMAL + 8);
      if (isBeneath(x, y, load<f64>(plane, FOUND_NORMAL + 16), load<f64>(plane, FOUND_DISTANCE))) return -1;
    }
  } else if (slides() && isOnSide(faces)) {
    const plane = append(query);
    if (plane) {
      storeThree(plane + FOUND_NORMAL, normalX, normalY, normalZ);
      store<f64>(plane, contactHeight(), FOUND_DISTANCE);
    }
  }
  const distance = finishSweep(far);
  return isOnSide(faces) ? distance : -1;
}

/** The next place in the list, or 0 if it is full. */
function append(query: usize): usize {
  const count = load<u32>(query, QUERY_COUNT);
  store<u32>(query, count + 1, QUERY_COUNT);
  return count < load<u32>(query, QUERY_CAPACITY) ? load<usize>(query, QUERY_LIST) + count * FOUND_BYTES : 0;
}

/** Begins to keep a hit, and gives where the rest of it goes, or 0 if it is not wanted. */
function keep(query: usize, distance: f64, depth: f64, triangle: u32): usize {
  let found = query + QUERY_BEST;
  if (load<i32>(query, QUERY_KIND) >= EVERY_RAY) {
    found = append(query);
    if (!found) return 0;
  } else {
    if (!isBest(query, distance, depth, triangle)) return 0;
    store<f64>(query, distance, RAY_FAR);
  }
  store<f64>(found, distance, FOUND_DISTANCE);
  store<f64>(found, depth, FOUND_DEPTH);
  store<u32>(found, triangle, FOUND_TRIANGLE);
  store<u32>(found, load<u32>(query, QUERY_OBJECT), FOUND_OBJECT);
  store<u32>(found, load<u32>(query, QUERY_MESH), FOUND_MESH);
  return found;
}

/** The nearest wins, then the deepest, then the lowest object, triangle and mesh: the order of the search has no say. */
function isBest(query: usize, distance: f64, depth: f64, triangle: u32): bool {
  const best = query + QUERY_BEST;
  if (load<i32>(best, FOUND_TRIANGLE) === NO_TRIANGLE) return true;
  if (distance !== load<f64>(best, FOUND_DISTANCE)) return distance < load<f64>(best, FOUND_DISTANCE);
  if (depth !== load<f64>(best, FOUND_DEPTH)) return depth > load<f64>(best, FOUND_DEPTH);
  const object = load<u32>(query, QUERY_OBJECT);
  if (object !== load<u32>(best, FOUND_OBJECT)) return object < load<u32>(best, FOUND_OBJECT);
  if (triangle !== load<u32>(best, FOUND_TRIANGLE)) return triangle < load<u32>(best, FOUND_TRIANGLE);
  return load<u32>(query, QUERY_MESH) < load<u32>(best, FOUND_MESH);
}
