import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Line, Material, Mesh, Points } from 'three';
import type { MeshParts } from '../../animation/index.js';

export type Drawable = Mesh | Line | Points;
type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** What one object draws with one of its materials. */
export interface Piece {
  readonly object: Drawable;
  readonly material: Material;
  readonly materialIndex: number;
  /** The vertices of its triangles, line segments or points. */
  readonly corners: Uint32Array;
  /** Where each of those primitives begins in the geometry's own order. */
  readonly starts: Uint32Array;
}

export const isDrawable = (object: object): object is Drawable =>
  'isMesh' in object || 'isLine' in object || 'isPoints' in object;

export const modeOf = (object: Drawable) =>
  'isMesh' in object ? 'triangles' : 'isLine' in object ? 'lines' : 'points';

/** A piece for each material that draws anything. A file may change material at every face, so groups are joined. */
export function piecesOf(object: Drawable): Piece[] {
  const { geometry, material: given } = object;
  const { index, drawRange, attributes } = geometry;
  const materials = Array.isArray(given) ? given : [given];
  const groups = Array.isArray(given) ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }];
  const size = { triangles: 3, lines: 2, points: 1 }[modeOf(object)];
  const step = size === 2 && !('isLineSegments' in object) ? 1 : size;
  const limit = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position)?.count ?? 0);

  return materials.flatMap((material, materialIndex) => {
    const corners: number[] = [];
    const starts: number[] = [];
    for (const group of groups.filter((group) => (group.materialIndex ?? 0) === materialIndex)) {
      const first = Math.max(group.start, drawRange.start);
      const end = Math.min(group.start + group.count, limit);
      for (let start = first; start + size <= end + ('isLineLoop' in object ? 1 : 0); start += step) {
        starts.push(start);
        for (let corner = start; corner < start + size; corner++) {
          const at = corner < end ? corner : first;
          corners.push(index ? index.getX(at) : at);
        }
      }
    }
    if (!material || starts.length === 0) return [];
    return { object, material, materialIndex, corners: Uint32Array.from(corners), starts: Uint32Array.from(starts) };
  });
}

/** Packed floats, whether the attribute is interleaved, quantized or half floats. What it lacks of `size` is 1. */
export function readAttribute(attribute: Attribute, size: number): Float32Array {
  const { count, itemSize } = attribute;
  const floats = new Float32Array(count * size).fill(1);
  for (const [axis, getter] of (['getX', 'getY', 'getZ', 'getW'] as const)
    .slice(0, Math.min(size, itemSize))
    .entries()) {
    for (let vertex = 0; vertex < count; vertex++) floats[vertex * size + axis] = attribute[getter](vertex);
  }
  return floats;
}

/** What each morph target adds to a position or a normal. three.js may hold the whole value instead. */
export function readOffsets(geometry: BufferGeometry, name: 'position' | 'normal'): Float32Array[] {
  const targets = geometry.morphAttributes[name]?.map((target) => readAttribute(target, 3)) ?? [];
  if (geometry.morphTargetsRelative || targets.length === 0) return targets;
  const base = readAttribute(geometry.attributes[name], 3);
  return targets.map((target) => target.map((value, at) => value - base[at]));
}

/** The vertices of an object's geometry, which all its pieces share. */
export function readVertices(object: Drawable): Pick<MeshParts, 'attributes' | 'targets'> {
  const { geometry, morphTargetDictionary = {}, morphTargetInfluences = [] } = object;
  const { attributes } = geometry;
  const read = (name: string, size: number) => attributes[name] && readAttribute(attributes[name], size);
  const names = new Map(Object.entries(morphTargetDictionary).map(([name, target]) => [target, name]));
  const [positions, normals] = [readOffsets(geometry, 'position'), readOffsets(geometry, 'normal')];
  const uvs = ['uv', 'uv1', 'uv2', 'uv3'].flatMap((name) => read(name, 2) ?? []);
  return {
    attributes: {
      positions: read('position', 3),
      normals: read('normal', 3),
      tangents: read('tangent', 4),
      colors: read('color', 4),
      uvs: uvs.length > 0 ? uvs : undefined,
      joints: read('skinIndex', 4),
      weights: read('skinWeight', 4),
    },
    targets: morphTargetInfluences.map((_, at) => ({
      name: names.get(at),
      positions: positions[at],
      normals: normals[at],
    })),
  };
}
