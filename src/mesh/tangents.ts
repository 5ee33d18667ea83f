import { rangeError } from '../errors/index.js';
import { addScaled, multiplyScalar } from '../math/vec3/arithmetic.js';
import { perpendicular } from '../math/vec3/directions.js';
import { dot, length, normalize } from '../math/vec3/measure.js';
import { load, store } from '../math/vec3/values.js';
import type { Float32Result } from '../types/buffers.js';
import type { Three } from '../types/tuples.js';
import { accumulate, Face, resultArray } from './corners.js';
import type { MeshAttribute, TexturedMesh } from './mesh-types.js';
import { sumNormals } from './normals.js';
import { type Floats, readAttribute, readMesh, type Triangles } from './read.js';

/** What `vertexTangents` takes. */
export interface TangentOptions {
  /**
   * The corner of the image at which `u` and `v` are 0. The bitangent points up the image, so this decides its sign.
   * It is `'bottom-left'` unless given, as in OpenGL and three.js; glTF's is `'top-left'`.
   */
  readonly uvOrigin?: 'bottom-left' | 'top-left';
}

/**
 * Four numbers for each vertex: the unit vector, at right angles to its normal, along which `u` grows, then 1 or −1.
 * The bitangent is that sign times `cross(normal, tangent)`, so the sign turns where the texture is mirrored. A vertex
 * on a mirror's seam takes the side that has more of the angle round it. One whose UVs say nothing gets some tangent.
 */
export function vertexTangents(mesh: TexturedMesh, options?: TangentOptions): Float32Result;
export function vertexTangents<Out extends Float32Array>(
  mesh: TexturedMesh,
  options: TangentOptions | undefined,
  out: Out,
): Out;
export function vertexTangents(mesh: TexturedMesh, options?: TangentOptions, out?: Float32Array): Float32Array {
  const triangles = readMesh('vertexTangents', mesh);
  const count = triangles.positions.length / 3;
  const uvs = readPerVertex('uvs', mesh.uvs, 2, count);
  const normals = mesh.normals ? readPerVertex('normals', mesh.normals, 3, count) : sumNormals(triangles, 'angle');
  const tangents = resultArray('vertexTangents', count * 4, options, out);
  const { uvOrigin = 'bottom-left' } = options ?? {};
  if (uvOrigin !== 'bottom-left' && uvOrigin !== 'top-left') {
    throw rangeError(
      'unknown-name',
      'vertexTangents',
      `uvOrigin is '${uvOrigin}', but must be 'bottom-left' or 'top-left'.`,
      { argument: 'uvOrigin', name: uvOrigin },
    );
  }

  const sums = sumTangents(triangles, uvs, normals);
  const normal: Three = [0, 0, 0];
  const tangent: Three = [0, 0, 0];
  for (let vertex = 0; vertex < count; vertex++) {
    const mirrored = sums[vertex * 8 + 7] > sums[vertex * 8 + 3];
    normalize(load(normals, vertex * 3, normal), normal);
    normalize(load(sums, vertex * 8 + (mirrored ? 4 : 0), tangent), tangent);
    addScaled(tangent, normal, -dot(tangent, normal), tangent);
    if (length(tangent) > 1e-6) normalize(tangent, tangent);
    else if (length(normal) > 0) perpendicular(normal, tangent);
    else load([1, 0, 0], 0, tangent);
    store(tangent, tangents, vertex * 4);
    tangents[vertex * 4 + 3] = mirrored === (uvOrigin === 'top-left') ? 1 : -1;
  }
  return tangents;
}

/**
 * For each vertex, the sum of its triangles' tangents and of their angles, then the same for its mirrored triangles.
 * Summed together, the two sides of a mirror's seam would cancel.
 */
function sumTangents(mesh: Triangles, uvs: Floats, normals: Floats): Float64Array {
  const sums = new Float64Array((uvs.length / 2) * 8);
  const face = new Face();
  const tangent: Three = [0, 0, 0];
  const normal: Three = [0, 0, 0];
  for (let first = 0; first < mesh.indices.length; first += 3) {
    if (!face.read(mesh, first)) continue;
    const { vertices } = face;
    const secondU = uvs[vertices[1] * 2] - uvs[vertices[0] * 2];
    const secondV = uvs[vertices[1] * 2 + 1] - uvs[vertices[0] * 2 + 1];
    const thirdU = uvs[vertices[2] * 2] - uvs[vertices[0] * 2];
    const thirdV = uvs[vertices[2] * 2 + 1] - uvs[vertices[0] * 2 + 1];
    const winding = Math.sign(secondU * thirdV - thirdU * secondV);
    if (winding === 0) continue;
    multiplyScalar(face.toSecond, thirdV * winding, tangent);
    normalize(addScaled(tangent, face.toThird, -secondV * winding, tangent), tangent);

    for (let corner = 0; corner < 3; corner++) {
      // The sign is about the vertex's own normal, which may have been turned against the triangle.
      const mirrored = winding < 0 !== dot(load(normals, vertices[corner] * 3, normal), face.normal) < 0;
      const at = vertices[corner] * 8 + (mirrored ? 4 : 0);
      const angle = face.angleAt(corner);
      accumulate(sums, at, tangent, angle);
      sums[at + 3] += angle;
    }
  }
  return sums;
}

function readPerVertex(name: string, attribute: MeshAttribute, size: number, count: number): Floats {
  const values = readAttribute('vertexTangents', name, attribute, size);
  if (values.length !== count * size) {
    throw rangeError(
      'wrong-length',
      'vertexTangents',
      `there are ${name} for ${values.length / size} vertices, but ${count} vertices.`,
      { argument: name, length: values.length, expected: count * size },
    );
  }
  return values;
}
