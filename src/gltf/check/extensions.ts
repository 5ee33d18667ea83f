import { fileError } from '../faults.js';
import type { Gltf } from '../json.js';
import { quote, type Warn } from '../messages.js';

/** The extensions that bear on the shape, and that the loader reads. */
const READ = [
  /^(KHR_draco_mesh|(EXT|KHR)_meshopt)_compression$/,
  /^(KHR_(mesh_quantization|node_visibility|animation_pointer)|EXT_mesh_gpu_instancing)$/,
  /^(VRM|VRMC_vrm(_animation)?)$/,
];
/** The extensions that change only the look, or add only what a pose has no use for. */
const HARMLESS = [
  /_(materials?|textures?|lights?|techniques?|blend|packing|outline|audio|xmp|physics|selectability|hoverability)(_|$)/,
  /^(KHR_implicit_shapes$|VRMC_)/,
  /^EXT_(mesh_features|instance_features|structural_metadata|mesh_primitive_edge_visibility)$/,
];
/** Those of the look that a model keeps, to draw with or to bake. */
const KEPT = /^(KHR_materials_(?!variants)|KHR_texture_(transform|basisu)$|EXT_texture_(webp|avif)$)/;

const isIn = (kinds: readonly RegExp[], name: string): boolean => kinds.some((kind) => kind.test(name));

export function checkRequiredExtensions({ extensionsRequired = [] }: Gltf): void {
  const extension = extensionsRequired.find((name) => !isIn(READ, name) && !isIn(HARMLESS, name));
  if (extension === undefined) return;
  throw fileError('unsupported', `it requires the extension ${quote(extension)}, which is not supported`, {
    extension,
  });
}

/** Names each extension that is passed over, whether or not the file declares it. */
export function warnOfUnreadExtensions(json: Gltf, warn: Warn): void {
  const parts = [json, ...json.nodes, ...json.skins, ...json.meshes.flatMap((mesh) => [mesh, ...mesh.primitives])];
  const found = parts.flatMap(({ extensions }) =>
    typeof extensions === 'object' ? Object.keys(extensions ?? {}) : [],
  );
  for (const name of new Set([...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? []), ...found])) {
    if (!isIn(READ, name) && !KEPT.test(name)) warn(`the extension ${quote(name)} is not read`);
  }
}
