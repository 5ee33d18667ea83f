// Reads the hits that a query has kept. Each is known by a pointer, which holds until the query begins again.
import * as layout from '../wasm/layouts/query.js';
import type { Hit, ShapeHit } from './hit-types.js';
import type { Query } from './query.js';
import { readPlace } from './ray-record.js';

/** The number that the hit's tree or character was searched under. */
export const objectOf = ({ memory }: Query, found: number): number =>
  memory.uint32[(found + layout.FOUND_OBJECT) >>> 2];

export const meshOf = ({ memory }: Query, found: number): number => memory.uint32[(found + layout.FOUND_MESH) >>> 2];

/** A hit to be written over. As it is, it is what packed hits hold for a miss. */
export function blankHit(): Hit {
  return { distance: Infinity, point: [0, 0, 0], normal: [0, 0, 0], triangle: -1, barycentric: [0, 0, 0] };
}

/** A hit of a ray or a point. */
export function readFound({ memory: { float64, uint32 }, record }: Query, found: number, out?: Hit): Hit {
  const distance = float64[(found + layout.FOUND_DISTANCE) >>> 3];
  const triangle = uint32[(found + layout.FOUND_TRIANGLE) >>> 2];
  return readPlace(float64, record, found + layout.FOUND_POINT, distance, triangle, out);
}

/** A hit of a sweep or an overlap, whose normal is of unit length already. Adding zero turns −0 into 0. */
export function readShapeHit({ memory: { float64, int32 } }: Query, found: number, out?: ShapeHit): ShapeHit {
  const point = (found + layout.FOUND_POINT) >>> 3;
  const normal = (found + layout.FOUND_NORMAL) >>> 3;
  const weights = (found + layout.FOUND_WEIGHTS) >>> 3;
  const distance = float64[(found + layout.FOUND_DISTANCE) >>> 3];
  const triangle = int32[(found + layout.FOUND_TRIANGLE) >>> 2];
  const depth = Math.max(0, float64[(found + layout.FOUND_DEPTH) >>> 3]);
  if (!out) {
    return {
      distance,
      point: [float64[point], float64[point + 1], float64[point + 2]],
      normal: [float64[normal] + 0, float64[normal + 1] + 0, float64[normal + 2] + 0],
      triangle,
      barycentric: [float64[weights], float64[weights + 1] + 0, float64[weights + 2] + 0],
      depth,
    };
  }
  out.distance = distance;
  out.triangle = triangle;
  out.depth = depth;
  for (let axis = 0; axis < 3; axis++) {
    out.point[axis] = float64[point + axis];
    out.normal[axis] = float64[normal + axis] + 0;
    out.barycentric[axis] = float64[weights + axis] + 0;
  }
  return out;
}

/** Reads every hit of the list: the nearest first, then the deepest, then by object, triangle and mesh. */
export function listHits<Found>(query: Query, read: (query: Query, found: number) => Found): Found[] {
  const { count } = query;
  if (count === 0) return [];
  const order = sort(query);
  const hits = new Array<Found>(count);
  for (let index = 0; index < count; index++) hits[index] = read(query, order[index]);
  return hits;
}

const FEW = 256;
let fewPointers: Uint32Array | undefined;

/** Shell's sort, since the built-in one costs more than all the rest of a small query. */
function sort({ memory: { float64, uint32 }, list, count }: Query): Uint32Array {
  fewPointers ??= new Uint32Array(FEW);
  const order = count <= FEW ? fewPointers : new Uint32Array(count);
  for (let index = 0; index < count; index++) order[index] = list + index * layout.FOUND_BYTES;
  for (let step = count; step > 1; ) {
    step = step < 12 ? 1 : Math.floor(step / 3) | 1;
    for (let next = step; next < count; next++) {
      const found = order[next];
      let at = next;
      for (; at >= step && precedes(float64, uint32, found, order[at - step]); at -= step) order[at] = order[at - step];
      order[at] = found;
    }
  }
  return order;
}

function precedes(float64: Float64Array, uint32: Uint32Array, a: number, b: number): boolean {
  const lead =
    float64[(a + layout.FOUND_DEPTH) >>> 3] - float64[(b + layout.FOUND_DEPTH) >>> 3] ||
    float64[(b + layout.FOUND_DISTANCE) >>> 3] - float64[(a + layout.FOUND_DISTANCE) >>> 3] ||
    uint32[(b + layout.FOUND_OBJECT) >>> 2] - uint32[(a + layout.FOUND_OBJECT) >>> 2] ||
    uint32[(b + layout.FOUND_TRIANGLE) >>> 2] - uint32[(a + layout.FOUND_TRIANGLE) >>> 2] ||
    uint32[(b + layout.FOUND_MESH) >>> 2] - uint32[(a + layout.FOUND_MESH) >>> 2];
  return lead > 0;
}
