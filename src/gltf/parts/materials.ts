import type { ModelImage, ModelMaterial, ModelTexture } from '../../animation/model/model-types.js';
import { extensionsOf, type Gltf, IMAGE_EXTENSIONS, type TextureUse } from '../json.js';

const REPEAT = 10497;

/** Every material as metallic-roughness, which the older specular-glossiness kind is brought near to. */
export function readMaterials(json: Gltf, images: readonly ModelImage[]): ModelMaterial[] {
  const texture = (use: TextureUse | undefined) => (use ? readTexture(json, use, images) : null);
  return json.materials.map((material) => {
    const { KHR_materials_pbrSpecularGlossiness: glossy, KHR_materials_emissive_strength: glow } =
      extensionsOf(material);
    const pbr = glossy
      ? {
          baseColorFactor: glossy.diffuseFactor,
          baseColorTexture: glossy.diffuseTexture,
          metallicFactor: 0,
          roughnessFactor: 1 - (glossy.glossinessFactor ?? 1),
          ...material.pbrMetallicRoughness,
        }
      : (material.pbrMetallicRoughness ?? {});
    const [red, green, blue, alpha] = pbr.baseColorFactor ?? [1, 1, 1, 1];
    const emissive = (material.emissiveFactor ?? [0, 0, 0]).map((value) => value * (glow?.emissiveStrength ?? 1));
    return {
      name: material.name ?? '',
      baseColor: [red, green, blue, alpha],
      metallic: pbr.metallicFactor ?? 1,
      roughness: pbr.roughnessFactor ?? 1,
      emissive: [emissive[0], emissive[1], emissive[2]],
      alphaMode: (material.alphaMode ?? 'OPAQUE').toLowerCase() as ModelMaterial['alphaMode'],
      alphaCutoff: material.alphaCutoff ?? 0.5,
      doubleSided: material.doubleSided ?? false,
      baseColorTexture: texture(pbr.baseColorTexture),
      metallicRoughnessTexture: texture(pbr.metallicRoughnessTexture),
      normalTexture: texture(material.normalTexture),
      occlusionTexture: texture(material.occlusionTexture),
      emissiveTexture: texture(material.emissiveTexture),
    };
  });
}

/** The image of a texture: the PNG or JPEG that any program can decode if it is there, or else one that is. */
export function imageOf(
  json: Pick<Gltf, 'textures'>,
  texture: number,
  images: readonly ModelImage[],
): number | undefined {
  const own = json.textures[texture];
  const choices = [own.source, ...IMAGE_EXTENSIONS.map(([name]) => extensionsOf(own)[name]?.source)].filter(
    (image) => image !== undefined,
  );
  return choices.find((image) => images[image].bytes) ?? choices[0];
}

function readTexture(json: Gltf, use: TextureUse, images: readonly ModelImage[]): ModelTexture | null {
  const image = imageOf(json, use.index, images);
  if (image === undefined) return null;
  const sampler = json.samplers[json.textures[use.index].sampler ?? -1] ?? {};
  const transform = extensionsOf(use).KHR_texture_transform;
  const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = use.texCoord ?? 0 } = transform ?? {};
  return {
    image,
    uvSet: texCoord,
    transform: transform ? { offset, rotation, scale } : null,
    wrapS: sampler.wrapS ?? REPEAT,
    wrapT: sampler.wrapT ?? REPEAT,
    magFilter: sampler.magFilter ?? null,
    minFilter: sampler.minFilter ?? null,
  };
}
