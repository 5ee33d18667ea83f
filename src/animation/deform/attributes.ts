import { vertexNormals } from '../../mesh/normals.js';
import { LARGEST_COORDINATE } from '../../mesh/read.js';
import { vertexTangents } from '../../mesh/tangents.js';
import type { ModelMesh } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';

export type Attribute = 'positions' | 'normals' | 'tangents';

/** An attribute before posing, and each morph target's offsets to it, in the same layout. */
export interface RestAttribute {
  readonly base: Float32Array;
  readonly offsets: readonly (Float32Array | undefined)[];
}

const known = /* @__PURE__ */ new WeakMap<ModelMesh, { [Name in Attribute]?: RestAttribute | null }>();

/**
 * What the mesh has, or else what can be derived, or else `null`. Deriving once, at rest, lets a frame pose the result
 * like any other attribute.
 */
export function restAttribute({ source: mesh, tangentUvs }: DrawnMesh, attribute: Attribute): RestAttribute | null {
  let attributes = known.get(mesh);
  if (!attributes) {
    attributes = {};
    known.set(mesh, attributes);
  }
  if (attributes[attribute] === undefined)
    attributes[attribute] = read(mesh, attribute) ?? derive(mesh, attribute, tangentUvs);
  return attributes[attribute];
}

function read({ attributes, targets }: ModelMesh, attribute: Attribute): RestAttribute | null {
  const base = attributes[attribute];
  if (!base) return null;
  const offsets = targets.map((target) => target[attribute]);
  return { base, offsets: attribute === 'tangents' ? offsets.map((three) => three && padToFour(three)) : offsets };
}

/** A tangent has a sign, which its offsets lack. */
function padToFour(offsets: Float32Array): Float32Array {
  const padded = new Float32Array((offsets.length / 3) * 4);
  for (let index = 0; index < offsets.length; index++) padded[index + Math.floor(index / 3)] = offsets[index];
  return padded;
}

/** A target's offsets are what it changes at a weight of one, as an exporter would write them. */
function derive(mesh: ModelMesh, attribute: Attribute, tangentUvs: Float32Array | undefined): RestAttribute | null {
  const { attributes, indices, targets } = mesh;
  const uvs = attribute === 'tangents' ? tangentUvs : undefined;
  if (mesh.mode !== 'triangles' || (attribute === 'tangents' && !uvs)) return null;
  const measure = (given: Float32Array, normals: Float32Array | undefined) => {
    // The largest floats are more than a mesh may hold, and directions do not depend on the unit.
    const isHuge = given.some((value) => Math.abs(value) > LARGEST_COORDINATE);
    const positions = isHuge ? given.map((value) => value / 1024) : given;
    if (!uvs) return vertexNormals({ positions, indices });
    return vertexTangents({ positions, indices, uvs, normals }, { uvOrigin: 'top-left' });
  };
  const add = (base: Float32Array, offsets?: Float32Array) => base.map((value, at) => value + (offsets?.[at] ?? 0));

  const base = measure(attributes.positions, attributes.normals);
  const offsets = targets.map(({ positions, normals }) => {
    if (!positions && !normals) return undefined;
    const moved = measure(add(attributes.positions, positions), attributes.normals && add(attributes.normals, normals));
    return moved.map((value, at) => (uvs && at % 4 === 3 ? 0 : value - base[at]));
  });
  return { base, offsets };
}
