import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

/** A GLB again, compressed by the encoder of `'draco'` or `'meshopt'`. */
export async function compress(glb, kind, dracoOptions = {}) {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
  const document = await io.readBinary(new Uint8Array(glb));
  if (kind === 'meshopt') document.createExtension(EXTMeshoptCompression).setRequired(true);
  else document.createExtension(KHRDracoMeshCompression).setRequired(true).setEncoderOptions(dracoOptions);
  return Buffer.from(await io.writeBinary(document));
}
