import { rangeError } from '../errors/index.js';
import { normalize } from '../math/vec3/measure.js';
import { load, store } from '../math/vec3/values.js';
import type { Float32Result } from '../types/buffers.js';
import type { Three } from '../types/tuples.js';
import { accumulate, Face, resultArray } from './corners.js';
import type { Mesh } from './mesh-types.js';
import { readMesh, type Triangles } from './read.js';
import { weldVertices } from './weld.js';

/** What `vertexNormals` takes. */
export interface NormalOptions {
  /**
   * What a triangle's share at a vertex goes by. `'angle'`, the default, does not depend on how faces were cut into
   * triangles. `'area'` is quicker, and is what three.js does.
   */
  readonly weighting?: 'angle' | 'area';
  /** Whether vertices at one place share a normal, which hides seams and rounds creases. False unless given. */
  readonly weld?: boolean;
}

/**
 * A unit normal for each vertex, three numbers each: the weighted mean of those of its triangles. It is zero for a
 * vertex that no triangle with an area uses, and where they cancel.
 */
export function vertexNormals(mesh: Mesh, options?: NormalOptions): Float32Result;
export function vertexNormals<Out extends Float32Array>(mesh: Mesh, options: NormalOptions | undefined, out: Out): Out;
export function vertexNormals(mesh: Mesh, options?: NormalOptions, out?: Float32Array): Float32Array {
  const triangles = readMesh('vertexNormals', mesh);
  const normals = resultArray('vertexNormals', triangles.positions.length, options, out);
  const { weighting = 'angle', weld = false } = options ?? {};
  if (weighting !== 'angle' && weighting !== 'area') {
    throw rangeError('unknown-name', 'vertexNormals', `weighting is '${weighting}', but must be 'angle' or 'area'.`, {
      argument: 'weighting',
      name: weighting,
    });
  }
  const welded = weld ? weldVertices(triangles) : undefined;
  const sums = sumNormals(triangles, weighting, welded);
  const normal: Three = [0, 0, 0];
  for (let vertex = 0; vertex < sums.length / 3; vertex++) {
    store(normalize(load(sums, (welded?.[vertex] ?? vertex) * 3, normal), normal), normals, vertex * 3);
  }
  return normals;
}

/** The normals before they are brought to unit length. With `welded`, each is summed at the vertex that it names. */
export function sumNormals(mesh: Triangles, weighting: 'angle' | 'area', welded?: Uint32Array): Float64Array {
  const sums = new Float64Array(mesh.positions.length);
  const face = new Face();
  for (let first = 0; first < mesh.indices.length; first += 3) {
    if (!face.read(mesh, first)) continue;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = face.vertices[corner];
      const weight = weighting === 'area' ? 1 : face.angleAt(corner) / face.doubleArea;
      accumulate(sums, (welded?.[vertex] ?? vertex) * 3, face.normal, weight);
    }
  }
  return sums;
}
