import { rangeError } from '../errors/index.js';
import type { RayLike } from '../types/index.js';
import type { Three } from '../types/tuples.js';
import { blankHit } from './found.js';
import type { Hit, PackedHits, PackedRays } from './hit-types.js';
import { readAttribute } from './read.js';

/** For each array of some packed hits, its type and how many numbers a ray has in it. */
export type PackedFields = Readonly<Record<string, readonly [new (length: number) => ArrayLike<number>, number]>>;

export const HIT_FIELDS: PackedFields = {
  distances: [Float64Array, 1],
  points: [Float64Array, 3],
  normals: [Float64Array, 3],
  triangles: [Int32Array, 1],
  barycentrics: [Float64Array, 3],
};

/** Casts each ray by `cast`, which fills any arrays that `fields` has beyond those of every hit. */
export function castPackedRays<Hits extends PackedHits>(
  caller: string,
  rays: PackedRays,
  fields: PackedFields,
  cast: (ray: RayLike, hits: Hits, index: number) => Hit | null,
  out?: Hits,
): Hits {
  const origins = readAttribute(caller, 'origins', rays?.origins, 3);
  const directions = readAttribute(caller, 'directions', rays.directions, 3);
  const count = origins.length / 3;
  if (directions.length !== origins.length) {
    const length = directions.length / 3;
    const reason = `there are ${count} origins, but ${length} directions.`;
    throw rangeError('wrong-length', caller, reason, { length, expected: count });
  }
  const hits = out ? checkHits(caller, fields, out, count) : (createHits(fields, count) as Hits);
  const { distances, points, normals, triangles, barycentrics } = hits;

  const ray = { origin: [0, 0, 0] as Three, direction: [0, 0, 0] as Three };
  const miss = blankHit();
  for (let index = 0; index < count; index++) {
    const at = index * 3;
    for (let axis = 0; axis < 3; axis++) {
      ray.origin[axis] = origins[at + axis];
      ray.direction[axis] = directions[at + axis];
    }
    const hit = cast(ray, hits, index) ?? miss;
    distances[index] = hit.distance;
    triangles[index] = hit.triangle;
    for (let axis = 0; axis < 3; axis++) {
      points[at + axis] = hit.point[axis];
      normals[at + axis] = hit.normal[axis];
      barycentrics[at + axis] = hit.barycentric[axis];
    }
  }
  return hits;
}

function createHits(fields: PackedFields, count: number): object {
  return Object.fromEntries(Object.entries(fields).map(([name, [Type, size]]) => [name, new Type(count * size)]));
}

function checkHits<Hits extends PackedHits>(caller: string, fields: PackedFields, out: Hits, count: number): Hits {
  for (const [name, [, size]] of Object.entries(fields)) {
    const expected = count * size;
    const length = out[name as keyof PackedHits]?.length ?? 0;
    if (length >= expected) continue;
    const reason = `out.${name} has ${length} numbers, but needs ${expected}.`;
    throw rangeError('wrong-length', caller, reason, { argument: `out.${name}`, length, expected });
  }
  return out;
}
