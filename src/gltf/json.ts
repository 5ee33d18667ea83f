import type { GLTF } from '#gltf-core';

/** A file's JSON, once `checkSchema` has passed it. Every list at its top level is then there. */
export type Gltf = GLTF.IGLTF & Required<Pick<GLTF.IGLTF, ListName>>;

/** The lists whose members the rest of a file names by index. */
export const LIST_NAMES = [
  'accessors',
  'animations',
  'buffers',
  'bufferViews',
  'cameras',
  'images',
  'materials',
  'meshes',
  'nodes',
  'samplers',
  'scenes',
  'skins',
  'textures',
] as const;
export type ListName = (typeof LIST_NAMES)[number];

/** Where a material reads a texture. */
export type TextureUse = GLTF.ITextureInfo;

interface Extensions {
  KHR_draco_mesh_compression: { bufferView: number; attributes: Record<string, number> };
  EXT_meshopt_compression: MeshoptView;
  KHR_meshopt_compression: MeshoptView;
  EXT_mesh_gpu_instancing: { attributes: Record<string, number> };
  KHR_animation_pointer: { pointer?: string };
  KHR_node_visibility: { visible?: boolean };
  KHR_texture_transform: { offset?: [number, number]; rotation?: number; scale?: [number, number]; texCoord?: number };
  KHR_materials_anisotropy: { anisotropyTexture?: TextureUse };
  KHR_materials_volume: object;
  KHR_materials_clearcoat: { clearcoatNormalTexture?: TextureUse };
  KHR_materials_emissive_strength: { emissiveStrength?: number };
  KHR_materials_pbrSpecularGlossiness: {
    diffuseFactor?: number[];
    diffuseTexture?: TextureUse;
    glossinessFactor?: number;
  };
  EXT_texture_webp: { source?: number };
  EXT_texture_avif: { source?: number };
  KHR_texture_basisu: { source?: number };
  VRM: { humanoid?: { humanBones?: ({ bone?: unknown; node?: unknown } | null)[] } };
  VRMC_vrm: BoneMap;
  VRMC_vrm_animation: BoneMap;
}

interface BoneMap {
  humanoid?: { humanBones?: Record<string, { node?: unknown } | null> };
}

interface MeshoptView {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride: number;
  count: number;
  mode: 'ATTRIBUTES' | 'TRIANGLES' | 'INDICES';
  filter?: string;
}

/** The extensions that the loader reads of a part, each checked by the schema as far as it is read. */
export function extensionsOf(part: { extensions?: object }): Partial<Extensions> {
  return part.extensions ?? {};
}

/** How a buffer view is compressed, under either of meshopt's two names. */
export function meshoptOf(view: GLTF.IBufferView): MeshoptView | undefined {
  const extensions = extensionsOf(view);
  return extensions.EXT_meshopt_compression ?? extensions.KHR_meshopt_compression;
}

/** The extensions by which a texture names an image in another format, with that format. */
export const IMAGE_EXTENSIONS = [
  ['EXT_texture_webp', 'image/webp'],
  ['EXT_texture_avif', 'image/avif'],
  ['KHR_texture_basisu', 'image/ktx2'],
] as const;
