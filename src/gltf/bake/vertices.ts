import type { PosedMesh } from '../../animation/index.js';
import { vec3 } from '../../math/index.js';
import { vertexNormals } from '../../mesh/normals.js';
import { vertexTangents } from '../../mesh/tangents.js';
import type { Vec3 } from '../../types/index.js';

/** The vertices of a posed mesh as they are written. */
export interface StillVertices {
  readonly corners: Uint32Array;
  readonly positions: Float32Array;
  readonly normals: Float32Array | null;
  readonly tangents: Float32Array | null;
  readonly uvs: readonly Float32Array[];
  readonly colors: Float32Array | undefined;
}

/**
 * Copies a mesh's vertices. What its source left to the viewer is left to it still, unless the material needs tangents
 * of the set `tangentUvSet`. They are then made as glTF tells a viewer to: a mesh with no normals is flat, and its own
 * tangents do not count.
 */
export function copyVertices(mesh: PosedMesh, tangentUvSet: number | null): StillVertices {
  const { mode, elements, attributes } = mesh.source;
  const { uvs = [], colors } = attributes;
  const copy: StillVertices = {
    corners: mode === 'triangles' ? mesh.indices.slice() : elements,
    positions: mesh.positions.slice(),
    normals: attributes.normals ? toUnitLength(mesh.normals as Float32Array, 3) : null,
    tangents: attributes.normals && attributes.tangents ? toUnitLength(mesh.tangents as Float32Array, 4) : null,
    uvs,
    colors,
  };
  if (tangentUvSet === null || copy.tangents) return copy;

  const apart = copy.normals || mode !== 'triangles' ? copy : separateTriangles(copy);
  const triangles = { positions: apart.positions, indices: mode === 'triangles' ? apart.corners : new Uint32Array() };
  const normals = apart.normals ?? toUnitLength(vertexNormals(triangles), 3);
  const guide = apart.uvs[tangentUvSet] ?? new Float32Array((2 * normals.length) / 3);
  const tangents = vertexTangents({ ...triangles, normals, uvs: guide }, { uvOrigin: 'top-left' });
  return { ...apart, normals, tangents };
}

/** Gives each corner a vertex of its own, so that each triangle can have its own normal. */
function separateTriangles({ corners, positions, uvs, colors }: StillVertices): StillVertices {
  const spread = (values: Float32Array, size: number) =>
    new Float32Array(corners.length * size).map((_, at) => values[corners[Math.floor(at / size)] * size + (at % size)]);
  return {
    corners: corners.map((_, corner) => corner),
    positions: spread(positions, 3),
    normals: null,
    tangents: null,
    uvs: uvs.map((set) => spread(set, 2)),
    colors: colors && spread(colors, 4),
  };
}

/** glTF allows no zero direction, which a flattened joint or a careless exporter gives, and no sign but 1 or −1. */
function toUnitLength(directions: Float32Array, size: 3 | 4): Float32Array {
  const copy = new Float32Array(directions.length);
  const direction: Vec3 = [0, 0, 0];
  for (let at = 0; at < copy.length; at += size) {
    vec3.normalize(vec3.load(directions, at, direction), direction);
    vec3.store(vec3.length(direction) > 0.5 ? direction : size === 3 ? [0, 0, 1] : [1, 0, 0], copy, at);
    if (size === 4) copy[at + 3] = directions[at + 3] < 0 ? -1 : 1;
  }
  return copy;
}
