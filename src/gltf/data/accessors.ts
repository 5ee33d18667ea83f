import { Accessor, type GLTF, type JSONDocument, MathUtils } from '#gltf-core';
import { invalid } from '../faults.js';
import { createIo } from '../io.js';
import { extensionsOf, type Gltf } from '../json.js';
import { addDraco, forgetDraco, listDracoPrimitives } from './draco.js';

/**
 * The numbers of an accessor, tightly packed, and normalized if it says so. It is the same array each time. Whole
 * numbers may come in an array of their own type.
 */
export type ReadAccessor = (index: number) => Float32Array;

const FLOAT = 5126;

/** Decodes the accessors in `uses`, be they interleaved, sparse, quantized or Draco's. */
export async function decodeAccessors(
  json: Gltf,
  views: readonly Uint8Array[],
  uses: readonly number[],
): Promise<ReadAccessor> {
  const dracoPrimitives = listDracoPrimitives(json);
  const arrays = new Map<number, Float32Array>();
  const compressed = new Set(dracoPrimitives.flatMap(({ attributes }) => Object.values(attributes)));
  const encoded: number[] = [];
  for (const index of new Set(uses)) {
    const floats = compressed.has(index) ? null : packedFloats(json, views, json.accessors[index]);
    if (floats) arrays.set(index, floats);
    else encoded.push(index);
  }
  const decoded = await decode(json, views, encoded, dracoPrimitives);
  for (const [place, index] of encoded.entries()) arrays.set(index, decoded[place]);
  return (index) => arrays.get(index) as Float32Array;
}

/** Floats that need no decoding. A character's clips have thousands, for each of which glTF-Transform is slow. */
function packedFloats(json: Gltf, views: readonly Uint8Array[], accessor: GLTF.IAccessor): Float32Array | null {
  const { componentType, type, count, sparse, bufferView, byteOffset = 0 } = accessor;
  if (componentType !== FLOAT || sparse || bufferView === undefined) return null;
  const size = 4 * Accessor.getElementSize(type);
  if ((json.bufferViews[bufferView].byteStride || size) !== size) return null;
  return new Float32Array(views[bufferView].slice(byteOffset, byteOffset + count * size).buffer);
}

/**
 * glTF-Transform is shown these accessors alone: it turns a node's matrix with a zero scale into NaN, and stops at a
 * missing image or an unknown extension.
 */
async function decode(
  json: Gltf,
  views: readonly Uint8Array[],
  used: readonly number[],
  dracoPrimitives: readonly GLTF.IMeshPrimitive[],
): Promise<Float32Array[]> {
  const places = new Map(used.map((index, place) => [index, place]));
  const sparse = used.filter((index) => json.accessors[index].sparse);
  const io = createIo();
  if (dracoPrimitives.length > 0) await addDraco(io);

  // The views lie in a few buffers, but for those that meshopt has made.
  const buffers = new Map<ArrayBufferLike, number>();
  for (const { buffer } of views) if (!buffers.has(buffer)) buffers.set(buffer, buffers.size);
  const resources = Object.fromEntries(
    [...buffers].map(([buffer, index]) => [`buffer${index}`, new Uint8Array(buffer)]),
  );

  const document = await io
    .readJSON({
      resources: resources as JSONDocument['resources'],
      json: {
        asset: { version: '2.0' },
        extensionsUsed: ['KHR_draco_mesh_compression'],
        buffers: Object.entries(resources).map(([uri, { byteLength }]) => ({ uri, byteLength })),
        bufferViews: views.map(({ buffer, byteOffset, byteLength }, index) => ({
          buffer: buffers.get(buffer) as number,
          byteOffset,
          byteLength,
          byteStride: json.bufferViews[index].byteStride || undefined,
        })),
        accessors: [
          ...used.map((index) => withSparseOffsets(json.accessors[index])),
          ...sparse.map((index) => sparseIndicesOf(json.accessors[index].sparse as GLTF.IAccessorSparse)),
        ],
        meshes: [{ primitives: dracoPrimitives.map((primitive) => renumber(primitive, places)) }],
      },
    })
    .catch((cause) => {
      if (dracoPrimitives.length === 0) throw cause;
      forgetDraco();
      throw invalid('its Draco data is damaged', { cause });
    });

  const accessors = document.getRoot().listAccessors();
  for (const [place, index] of sparse.entries()) {
    const { count } = json.accessors[index];
    const stray = numbersOf(accessors[used.length + place]).find((element) => element >= count);
    if (stray !== undefined) {
      throw invalid(`accessors[${index}] has the sparse index ${stray}, out of range of ${count}`);
    }
  }
  return used.map((_, place) => numbersOf(accessors[place]));
}

/** glTF-Transform lets the sparse parts inherit the accessor's own offset, where they give none. */
function withSparseOffsets(accessor: GLTF.IAccessor): GLTF.IAccessor {
  if (!accessor.sparse) return accessor;
  const { count, indices, values } = accessor.sparse;
  return {
    ...accessor,
    sparse: {
      count,
      indices: {
        bufferView: indices.bufferView,
        byteOffset: indices.byteOffset ?? 0,
        componentType: indices.componentType,
      },
      values: { bufferView: values.bufferView, byteOffset: values.byteOffset ?? 0 },
    },
  };
}

function sparseIndicesOf({
  count,
  indices: { bufferView, byteOffset, componentType },
}: GLTF.IAccessorSparse): GLTF.IAccessor {
  return { type: 'SCALAR', count, bufferView, byteOffset, componentType };
}

/** A Draco primitive with the attributes that are used, and their places among the accessors that are. */
function renumber(primitive: GLTF.IMeshPrimitive, places: Map<number, number>): GLTF.IMeshPrimitive {
  const draco = extensionsOf(primitive).KHR_draco_mesh_compression;
  const kept = Object.entries(draco?.attributes ?? {}).filter(([name]) => places.has(primitive.attributes[name]));
  return {
    attributes: Object.fromEntries(kept.map(([name]) => [name, places.get(primitive.attributes[name]) as number])),
    indices: places.get(primitive.indices as number),
    extensions: { KHR_draco_mesh_compression: { ...draco, attributes: Object.fromEntries(kept) } },
  };
}

function numbersOf(accessor: Accessor): Float32Array {
  const array = accessor.getArray() as Float32Array;
  if (!accessor.getNormalized()) return array;
  const type = accessor.getComponentType();
  return new Float32Array(array).map((value) => MathUtils.decodeNormalizedInt(value, type));
}

/** A loop, since `every` takes several times as long over a model's vertices and keys. */
export function allFinite(values: ArrayLike<number>): boolean {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) return false;
  return true;
}
