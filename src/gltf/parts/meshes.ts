import type { GLTF } from '#gltf-core';
import type { MeshParts } from '../../animation/model/model-types.js';
import type { ReadAccessor } from '../data/accessors.js';
import type { Gltf } from '../json.js';
import { readInfluences } from './influences.js';
import { readTopology } from './topology.js';

/** One mesh for each primitive that has positions, and for each of the file's meshes the list of those. */
export function readMeshes(json: Gltf, read: ReadAccessor): { meshes: MeshParts[]; groups: number[][] } {
  const meshes: MeshParts[] = [];
  const groups = json.meshes.map((mesh) =>
    mesh.primitives
      .filter(({ attributes }) => attributes.POSITION !== undefined)
      .map((primitive) => meshes.push(readPrimitive(json, mesh, primitive, read)) - 1),
  );
  return { meshes, groups };
}

function readPrimitive(json: Gltf, mesh: GLTF.IMesh, primitive: GLTF.IMeshPrimitive, read: ReadAccessor): MeshParts {
  const { attributes, targets = [] } = primitive;
  const readAny = (index: number | undefined) => (index === undefined ? undefined : read(index));
  const readLook = (index: number | undefined) => (index === undefined ? undefined : zeroNonFinite(read(index)));
  const readSets = (prefix: string): ArrayLike<number>[] => {
    const sets = [];
    while (`${prefix}_${sets.length}` in attributes) sets.push(read(attributes[`${prefix}_${sets.length}`]));
    return sets;
  };
  const positions = read(attributes.POSITION);
  const colors = readLook(attributes.COLOR_0);
  const uvs = readSets('TEXCOORD').map(zeroNonFinite);
  const names = mesh.extras?.targetNames;
  return {
    name: mesh.name,
    material: primitive.material,
    ...readTopology(primitive.mode, readAny(primitive.indices), positions.length / 3),
    attributes: {
      positions,
      normals: readLook(attributes.NORMAL),
      tangents: readLook(attributes.TANGENT),
      uvs: uvs.length > 0 ? uvs : undefined,
      colors: colors && json.accessors[attributes.COLOR_0].type === 'VEC3' ? withAlpha(colors) : colors,
      ...readInfluences(readSets('JOINTS'), readSets('WEIGHTS').map(zeroRounding)),
    },
    targets: targets.map((target, index) => ({
      name: Array.isArray(names) && typeof names[index] === 'string' ? names[index] : undefined,
      positions: readAny(target.POSITION),
      normals: attributes.NORMAL === undefined ? undefined : readLook(target.NORMAL),
      tangents: attributes.TANGENT === undefined ? undefined : readLook(target.TANGENT),
    })),
  };
}

function withAlpha(colors: ArrayLike<number>): Float32Array {
  return new Float32Array((colors.length / 3) * 4).map((_, at) => (at % 4 === 3 ? 1 : colors[at - (at >> 2)]));
}

/** Exporters write NaN for the normal, tangent or UV of a degenerate triangle, which changes only the look. */
function zeroNonFinite(values: ArrayLike<number>): ArrayLike<number> {
  return zeroWhere(values, (value) => !Number.isFinite(value));
}

/** A last weight that was found as one less the others may round to just below zero. */
function zeroRounding(weights: ArrayLike<number>): ArrayLike<number> {
  return zeroWhere(weights, (weight) => weight < 0 && weight > -1e-4);
}

function zeroWhere(values: ArrayLike<number>, isFaulty: (value: number) => boolean): ArrayLike<number> {
  for (let at = 0; at < values.length; at++) {
    if (isFaulty(values[at])) return new Float32Array(values).map((value) => (isFaulty(value) ? 0 : value));
  }
  return values;
}
