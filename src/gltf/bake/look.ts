import type { Document, Extension, GLTF, JSONDocument, Material, PlatformIO } from '#gltf-core';
import type { Model } from '../../animation/index.js';
import { imageTypeOf } from '../data/image-type.js';
import { extensionsOf, IMAGE_EXTENSIONS, type TextureUse } from '../json.js';
import { quote } from '../messages.js';
import { origins } from '../origins.js';
import { imageOf } from '../parts/materials.js';
import { MOST_UV_SETS } from '../parts/meshes.js';
import { describeLook } from './describe.js';

export interface BakedMaterial {
  readonly material: Material;
  /** How many sets of UVs its textures need. */
  readonly uvSets: number;
}

export interface Look {
  /** It holds the materials and their images, and nothing else yet. */
  readonly document: Document;
  /** By their indices in the model. */
  readonly materials: ReadonlyMap<number, BakedMaterial>;
  readonly lostImages: readonly string[];
  /** The extensions of a material that can be written. */
  readonly knownExtensions: readonly string[];
}

/**
 * Starts a document with the chosen materials, as the model's file had them. Textures whose images are missing are
 * taken out first, since glTF-Transform would write them as they are, and make an invalid file.
 */
export async function readLook(
  io: PlatformIO,
  model: Model,
  chosen: readonly number[],
  extensions: readonly (typeof Extension)[],
): Promise<Look> {
  const origin = origins.get(model.materials);
  const look = origin?.look ?? describeLook(model);
  const knownExtensions = extensions
    .map(({ EXTENSION_NAME }) => EXTENSION_NAME)
    .filter((name) => /^KHR_(materials_(?!variants)|texture_transform)/.test(name));
  const extensionsUsed = new Set<string>();
  const places = new Map<number, number>();
  const textures: GLTF.ITexture[] = [];
  const lostImages = new Set<string>();

  /** Points a use at a texture of the new file, and says whether it can be kept. */
  const keepTexture = (use: TextureUse): boolean => {
    const image = look.textures[use?.index] && imageOf(look, use.index, model.images);
    if (image === undefined) return false;
    const { name, bytes } = model.images[image];
    if (!imageTypeOf(bytes)) {
      const fault = bytes ? "it is in none of glTF's formats" : 'it is missing';
      lostImages.add(origin?.imageFaults[image] ?? `image ${name ? quote(name) : image}: ${fault}`);
      return false;
    }
    if (!places.has(image)) places.set(image, places.size);
    use.index = textures.push({ sampler: look.textures[use.index].sampler, source: places.get(image) }) - 1;
    return true;
  };

  /** Clears a material, or a part of one, of what cannot be written, and gives the sets of UVs that the rest needs. */
  const prune = (part: Record<string, unknown>): number => {
    let uvSets = 0;
    for (const [key, value] of Object.entries(part)) {
      if (value === null || (key === 'extensions' && typeof value !== 'object')) {
        delete part[key];
      } else if (key === 'extensions') {
        for (const [name, inner] of Object.entries(value as object)) {
          if (knownExtensions.includes(name) && inner) {
            extensionsUsed.add(name);
            uvSets = Math.max(uvSets, prune(inner));
          } else delete (value as Record<string, unknown>)[name];
        }
      } else if (key === 'pbrMetallicRoughness') {
        uvSets = Math.max(uvSets, prune(value as Record<string, unknown>));
      } else if (key.endsWith('Texture')) {
        const use = value as TextureUse;
        const sets = 1 + Math.max(use?.texCoord ?? 0, (use && extensionsOf(use).KHR_texture_transform?.texCoord) ?? 0);
        if (sets <= MOST_UV_SETS && keepTexture(use))
          uvSets = Math.max(uvSets, sets, prune(value as Record<string, unknown>));
        else delete part[key];
      }
    }
    return uvSets;
  };

  const materials = chosen.map((index) => withinRange(structuredClone(look.materials[index])));
  const uvSets = materials.map((material) => prune(material as Record<string, unknown>));
  const images = [...places.keys()].map((index) => model.images[index]);
  const types = images.map(({ bytes }) => imageTypeOf(bytes));
  const document = await io.readJSON({
    resources: Object.fromEntries(
      images.map(({ bytes }, index) => [`image${index}`, bytes]),
    ) as JSONDocument['resources'],
    json: {
      asset: { version: '2.0' },
      extensionsUsed: [...extensionsUsed],
      materials,
      textures,
      samplers: look.samplers,
      images: images.map(({ name }, index) => ({ name, uri: `image${index}`, mimeType: types[index] })),
    },
  });
  for (const [name, type] of IMAGE_EXTENSIONS) {
    const extension = extensions.find(({ EXTENSION_NAME }) => EXTENSION_NAME === name);
    if (types.includes(type))
      document.createExtension(extension as unknown as new (document: Document) => Extension).setRequired(true);
  }
  const made = document.getRoot().listMaterials();
  return {
    document,
    materials: new Map(chosen.map((index, place) => [index, { material: made[place], uvSets: uvSets[place] }])),
    lostImages: [...lostImages],
    knownExtensions,
  };
}

/** Exporters overstep the range of the factors, which viewers forgive and the validator does not. */
function withinRange(material: GLTF.IMaterial): GLTF.IMaterial {
  const clamp = (value: number) => Math.min(Math.max(value, 0), 1);
  const pbr = material.pbrMetallicRoughness ?? {};
  pbr.baseColorFactor &&= pbr.baseColorFactor.map(clamp);
  pbr.metallicFactor &&= clamp(pbr.metallicFactor);
  pbr.roughnessFactor &&= clamp(pbr.roughnessFactor);
  material.emissiveFactor &&= material.emissiveFactor.map(clamp);
  material.alphaCutoff &&= Math.max(material.alphaCutoff, 0);
  if (material.occlusionTexture?.strength)
    material.occlusionTexture.strength = clamp(material.occlusionTexture.strength);
  return material;
}

function extensionsOfMaterial(model: Model, index: number | null) {
  return extensionsOf(origins.get(model.materials)?.look.materials[index ?? -1] ?? {});
}

/**
 * The set of UVs from which a material's meshes must carry tangents, or `null` if they need none: a viewer derives
 * them only for a material with a normal map.
 */
export function tangentUvSetOf(model: Model, index: number | null): number | null {
  const { KHR_materials_anisotropy: brushed, KHR_materials_clearcoat: coat } = extensionsOfMaterial(model, index);
  if (!brushed && !coat?.clearcoatNormalTexture) return null;
  const normalMap = model.materials[index as number].normalTexture;
  if (normalMap) return imageTypeOf(model.images[normalMap.image].bytes) ? null : normalMap.uvSet;
  const use = coat?.clearcoatNormalTexture ?? brushed?.anisotropyTexture;
  return (use && (extensionsOf(use).KHR_texture_transform?.texCoord ?? use.texCoord)) ?? 0;
}

export function hasVolume(model: Model, index: number | null): boolean {
  return Boolean(extensionsOfMaterial(model, index).KHR_materials_volume);
}
