import { fileError, invalid } from '../faults.js';
import { type Gltf, meshoptOf } from '../json.js';

/** The bytes of each buffer view as they are stored, compressed or not. One that was broken has none. */
export function sliceViews(json: Gltf, buffers: readonly Uint8Array[]): Uint8Array[] {
  return json.bufferViews.map((view) => {
    const { buffer, byteOffset = 0, byteLength } = meshoptOf(view) ?? view;
    return buffers[buffer]?.subarray(byteOffset, byteOffset + byteLength) ?? new Uint8Array();
  });
}

/** Undoes meshopt's compression. That is done here because glTF-Transform knows only one of its two names. */
export async function decompressViews(json: Gltf, stored: Uint8Array[]): Promise<Uint8Array[]> {
  if (!json.bufferViews.some(meshoptOf)) return stored;
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  if (!MeshoptDecoder.supported)
    throw fileError('unsupported', 'it is compressed with meshopt, which needs WebAssembly');
  await MeshoptDecoder.ready.catch((cause) => {
    throw fileError('unsupported', 'it is compressed with meshopt, whose decoder could not be started', { cause });
  });
  return json.bufferViews.map((view, index) => {
    const meshopt = meshoptOf(view);
    if (!meshopt) return stored[index];
    const { count, byteStride, mode, filter } = meshopt;
    const bytes = new Uint8Array(view.byteLength);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, stored[index], mode, filter);
    } catch (cause) {
      throw invalid(`the meshopt data of bufferViews[${index}] is damaged`, { cause });
    }
    return bytes;
  });
}
