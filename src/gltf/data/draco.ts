import type { GLTF, PlatformIO } from '#gltf-core';
import { type Faults, fileError, invalid } from '../faults.js';
import { extensionsOf, type Gltf } from '../json.js';
import { figure, quote } from '../messages.js';

const METADATA_FLAG = 0x80;
const SEQUENTIAL = 0;

let decoder: Promise<unknown> | undefined;

/** Gives `io` the Draco decoder, which is loaded once, by the first file that needs it. */
export async function addDraco(io: PlatformIO): Promise<void> {
  if (typeof WebAssembly === 'undefined')
    throw fileError('unsupported', 'it is compressed with Draco, which needs WebAssembly');
  decoder ??= import('#draco').then((draco) => draco.default.createDecoderModule({ printErr() {} }));
  const [module, { KHRDracoMeshCompression }] = await Promise.all([decoder, import('#gltf-extensions')]).catch(
    (cause) => {
      forgetDraco();
      throw fileError('unsupported', 'it is compressed with Draco, whose decoder could not be started', { cause });
    },
  );
  io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': module });
}

/** Drops a decoder that has failed, and may be left in any state. */
export function forgetDraco(): void {
  decoder = undefined;
}

export function listDracoPrimitives({ meshes }: Gltf): GLTF.IMeshPrimitive[] {
  return meshes.flatMap(({ primitives }) =>
    primitives.filter((part) => extensionsOf(part).KHR_draco_mesh_compression && 'POSITION' in part.attributes),
  );
}

/**
 * Draco's decoder takes memory by the counts in its own stream, so the accessors of a primitive that it holds are raised
 * to those, for the limits to see; and one that names no accessor for its triangles is given one.
 */
export function prepareDraco(
  json: Gltf,
  primitive: GLTF.IMeshPrimitive,
  views: readonly Uint8Array[],
  faults: Faults,
): void {
  const draco = extensionsOf(primitive).KHR_draco_mesh_compression;
  if (!draco) return;
  faults.raise(`view ${draco.bufferView}`);
  const { vertices, triangles } = readCounts(views[draco.bufferView], `bufferViews[${draco.bufferView}]`);
  const raise = (index: number, count: number): void => {
    json.accessors[index].count = Math.max(json.accessors[index].count, count);
  };
  primitive.indices ??= json.accessors.push({ type: 'SCALAR', componentType: 5125, count: 0 }) - 1;
  primitive.mode = 4;
  raise(primitive.indices, 3 * triangles);
  for (const name of Object.keys(draco.attributes)) {
    if (Object.hasOwn(primitive.attributes, name)) raise(primitive.attributes[name], vertices);
    else faults.warn(`the Draco attribute ${quote(name)} has no accessor, and is left out`);
  }
}

/** The counts at the head of a Draco mesh, as its bitstream specification lays them out. */
function readCounts(bytes: Uint8Array, path: string): { vertices: number; triangles: number } {
  if (!String.fromCharCode(...bytes.subarray(0, 8)).startsWith('DRACO\x02\x02\x01')) {
    throw invalid(`${path} does not hold a Draco mesh of version 2.2`);
  }
  let at = 11;
  const byte = (): number => {
    if (!(at < bytes.length)) throw invalid(`the Draco data of ${path} is cut off at ${figure(bytes.length)} bytes`);
    return bytes[at++];
  };
  const varint = (): number => {
    for (let value = 0, scale = 1; scale < 2 ** 35; scale *= 128) {
      const part = byte();
      value += (part & 127) * scale;
      if (part < 128) return value;
    }
    throw invalid(`the Draco data of ${path} is damaged`);
  };
  const skip = (length: number): void => {
    at += length;
  };
  const skipMetadata = (): void => {
    for (let pending = 1; pending > 0; ) {
      for (let entries = varint(); entries > 0; entries--) {
        skip(byte());
        skip(varint());
      }
      pending += varint() - 1;
      if (pending > 0) skip(byte());
    }
  };

  if (bytes[10] & METADATA_FLAG) {
    for (let attributes = varint(); attributes > 0; attributes--) {
      varint();
      skipMetadata();
    }
    skipMetadata();
  }
  if (bytes[8] === SEQUENTIAL) return { triangles: varint(), vertices: varint() };
  byte();
  return { vertices: varint(), triangles: varint() };
}
