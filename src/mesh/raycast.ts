import { rangeError } from '../errors/index.js';
import type { RayLike } from '../types/index.js';
import type { Three } from '../types/tuples.js';
import type { Hit, PackedHits, PackedRays, RaycastOptions } from './hit-types.js';
import { readHit, writeRay, writeRaycastOptions } from './ray-record.js';
import { readAttribute } from './read.js';
import type { Tree } from './tree.js';

export function castRay(caller: string, tree: Tree, ray: RayLike, options?: RaycastOptions, out?: Hit): Hit | null {
  const { memory, header } = tree;
  writeRaycastOptions(caller, memory, header, options);
  if (!writeRay(caller, memory, header, ray)) return null;
  tree.kernels.raycast(header);
  return readHit(memory, header, out);
}

/** Casts each ray by `cast`, which may use the hit that it is handed for its answer. */
export function castPackedRays(
  caller: string,
  rays: PackedRays,
  cast: (ray: RayLike, out: Hit) => Hit | null,
  out?: PackedHits,
): PackedHits {
  const origins = readAttribute(caller, 'origins', rays?.origins, 3);
  const directions = readAttribute(caller, 'directions', rays.directions, 3);
  const count = origins.length / 3;
  if (directions.length !== origins.length) {
    const length = directions.length / 3;
    const reason = `there are ${count} origins, but ${length} directions.`;
    throw rangeError('wrong-length', caller, reason, { length, expected: count });
  }
  const hits = out ? checkHits(caller, out, count) : createHits(count);
  const { distances, points, normals, triangles, barycentrics } = hits;

  const ray = { origin: [0, 0, 0] as Three, direction: [0, 0, 0] as Three };
  const found = missed();
  const miss = missed();
  for (let index = 0; index < count; index++) {
    const at = index * 3;
    for (let axis = 0; axis < 3; axis++) {
      ray.origin[axis] = origins[at + axis];
      ray.direction[axis] = directions[at + axis];
    }
    const hit = cast(ray, found) ?? miss;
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

function missed(): Hit {
  return { distance: Infinity, point: [0, 0, 0], normal: [0, 0, 0], triangle: -1, barycentric: [0, 0, 0] };
}

function createHits(count: number): PackedHits {
  return {
    distances: new Float64Array(count),
    points: new Float64Array(count * 3),
    normals: new Float64Array(count * 3),
    triangles: new Int32Array(count),
    barycentrics: new Float64Array(count * 3),
  };
}

function checkHits(caller: string, out: PackedHits, count: number): PackedHits {
  for (const name of ['distances', 'points', 'normals', 'triangles', 'barycentrics'] as const) {
    const needed = name === 'distances' || name === 'triangles' ? count : count * 3;
    const length = out[name]?.length ?? 0;
    if (length >= needed) continue;
    const reason = `out.${name} has ${length} numbers, but needs ${needed}.`;
    throw rangeError('wrong-length', caller, reason, { argument: `out.${name}`, length, expected: needed });
  }
  return out;
}
