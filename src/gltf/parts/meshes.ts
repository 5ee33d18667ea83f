import type { GLTF } from '#gltf-core';
import { Checker } from '../../animation/model/checker.js';
import { readMesh } from '../../animation/model/meshes.js';
import type { MeshParts } from '../../animation/model/model-types.js';
import type { Scene } from '../check/scene.js';
import { allFinite, type ReadAccessor } from '../data/accessors.js';
import type { Faults } from '../faults.js';
import type { Gltf } from '../json.js';
import { readInfluences } from './influences.js';
import { readTopology } from './topology.js';

/** More sets of UVs than any viewer has. */
export const MOST_UV_SETS = 8;

/** One mesh for each primitive that has positions, and for each of the file's meshes the list of those. */
export function readMeshes(
  json: Gltf,
  scene: Scene,
  read: ReadAccessor,
  faults: Faults,
): { meshes: MeshParts[]; groups: number[][] } {
  // For each mesh that is drawn, the fewest joints of any skin that deforms it.
  const jointCounts = new Map<number, number>();
  for (const [node, { mesh, skin }] of json.nodes.entries()) {
    if (mesh === undefined || !scene.drawn[node]) continue;
    jointCounts.set(
      mesh,
      Math.min(jointCounts.get(mesh) ?? Infinity, json.skins[skin ?? -1]?.joints.length ?? Infinity),
    );
  }

  const meshes: MeshParts[] = [];
  const groups = json.meshes.map(({ primitives }, index) => {
    let parts: MeshParts[] = [];
    const isSound = faults.hold(`mesh ${index}`, () => {
      parts = primitives
        .filter(({ attributes }) => attributes.POSITION !== undefined)
        .map((primitive) => readPrimitive(json, index, primitive, jointCounts.get(index) ?? Infinity, read, faults));
      if (jointCounts.has(index)) return;
      // A fault that only `createModel` finds would cost the whole file, for a mesh that is not drawn.
      for (const part of parts) readMesh(checkerOf(index, part.name), part, '', json.materials.length);
    });
    return isSound ? parts.map((part) => meshes.push(part) - 1) : [];
  });
  return { meshes, groups };
}

function checkerOf(mesh: number, name = ''): Checker {
  const check = new Checker('');
  check.at('mesh', mesh, name);
  return check;
}

function readPrimitive(
  json: Gltf,
  index: number,
  primitive: GLTF.IMeshPrimitive,
  jointCount: number,
  read: ReadAccessor,
  faults: Faults,
): MeshParts {
  const { attributes, targets = [] } = primitive;
  const mesh = json.meshes[index];
  const warn = (problem: string) => faults.warn(`meshes[${index}] ${problem}`);
  /** Exporters write NaN for the normal, tangent or UV of a degenerate triangle, which changes only the look. */
  const readLook = (accessor: number | undefined) => {
    const values = accessor === undefined ? undefined : read(accessor);
    if (!values || allFinite(values)) return values;
    warn('has a normal, tangent, UV or colour that is not finite, which is taken as zero');
    return values.map((value) => (Number.isFinite(value) ? value : 0));
  };
  const readOffsets = (accessor: number | undefined, target: number) => {
    if (accessor === undefined) return undefined;
    const check = () =>
      allFinite(read(accessor)) || checkerOf(index, mesh.name).floats(`targets[${target}].positions`, read(accessor));
    return faults.hold(`target ${target} of mesh ${index}`, check) ? read(accessor) : undefined;
  };

  const vertices = read(attributes.POSITION).length / 3;
  const topology = readTopology(
    primitive.mode,
    primitive.indices === undefined ? undefined : read(primitive.indices),
    vertices,
  );
  const colors = readLook(attributes.COLOR_0);
  // A set keeps its number, though one before it is missing.
  const uvs = Array.from({ length: MOST_UV_SETS }, (_, set) => readLook(attributes[`TEXCOORD_${set}`]));
  const uvSets = uvs.findLastIndex(Boolean) + 1;
  // Older VRM files keep the names in each primitive.
  const names = [mesh, primitive, mesh.primitives[0]].map(({ extras }) => extras?.targetNames).find(Array.isArray);
  return {
    name: mesh.name,
    material: primitive.material,
    ...topology,
    attributes: {
      positions: mendStrayPositions(read(attributes.POSITION), topology.indices ?? topology.elements, warn),
      normals: readLook(attributes.NORMAL),
      tangents: readLook(attributes.TANGENT),
      uvs: uvSets > 0 ? uvs.slice(0, uvSets).map((set) => set ?? new Float32Array(2 * vertices)) : undefined,
      colors: colors && json.accessors[attributes.COLOR_0].type === 'VEC3' ? withAlpha(colors) : colors,
      ...readInfluences(attributes, jointCount, read, warn),
    },
    targets: targets.map((target, place) => ({
      name: typeof names?.[place] === 'string' ? names[place] : undefined,
      positions: readOffsets(target.POSITION, place),
      normals: attributes.NORMAL === undefined ? undefined : readLook(target.NORMAL),
      tangents: attributes.TANGENT === undefined ? undefined : readLook(target.TANGENT),
    })),
  };
}

function withAlpha(colors: ArrayLike<number>): Float32Array {
  return new Float32Array((colors.length / 3) * 4).map((_, at) => (at % 4 === 3 ? 1 : colors[at - (at >> 2)]));
}

/** Puts each vertex that is not finite, and that nothing draws, where the first that is drawn stands. */
function mendStrayPositions(
  positions: Float32Array,
  corners: ArrayLike<number> | undefined,
  warn: (problem: string) => void,
): Float32Array {
  if (!corners?.length || allFinite(positions)) return positions;
  const drawn = new Set(Array.from(corners));
  const mended = positions.slice();
  for (let at = 0; at < mended.length; at += 3) {
    if (drawn.has(at / 3) || allFinite(mended.subarray(at, at + 3))) continue;
    mended.copyWithin(at, 3 * corners[0], 3 * corners[0] + 3);
  }
  warn('has a position that is not finite, in a vertex that is not drawn');
  return mended;
}
