// Reads the hits that a query has kept. Each is known by a pointer, which holds until the query begins again.
import * as layout from '../wasm/layouts/query.js';
import type { Hit, ShapeHit } from './hit-types.js';
import { sortHits } from './order.js';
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
  const triangle = uint32[(found + layout.FOUND_TRIANGLE) >>> 2];
  return readPlace(float64, record, found + layout.FOUND_POINT, found + layout.FOUND_DISTANCE, triangle, out);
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

/** Reads every hit of the list, in order. `read` must not run another query that lists its hits. */
export function listHits<Found>(query: Query, read: (query: Query, found: number) => Found): Found[] {
  const { count } = query;
  if (count === 0) return [];
  const order = sortHits(query);
  const hits = new Array<Found>(count);
  for (let index = 0; index < count; index++) hits[index] = read(query, order[index]);
  return hits;
}
