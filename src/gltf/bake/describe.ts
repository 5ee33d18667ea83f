import type { GLTF } from '#gltf-core';
import type { Model, ModelTexture } from '../../animation/index.js';
import type { TextureUse } from '../json.js';
import type { Origin } from '../origins.js';

/** The materials of a model that came from no file, as a file would hold them. */
export function describeLook(model: Model): Origin['look'] {
  const textures: GLTF.ITexture[] = [];
  const samplers: GLTF.ISampler[] = [];
  const describeTexture = (texture: ModelTexture | null): TextureUse | undefined => {
    if (!texture) return undefined;
    const { image, uvSet, transform, wrapS, wrapT, magFilter, minFilter } = texture;
    const filters = { magFilter: magFilter ?? undefined, minFilter: minFilter ?? undefined };
    const sampler = samplers.push({ wrapS, wrapT, ...filters } as GLTF.ISampler) - 1;
    return {
      index: textures.push({ source: image, sampler }) - 1,
      texCoord: uvSet,
      extensions: transform ? { KHR_texture_transform: transform } : {},
    };
  };
  const materials = model.materials.map((material): GLTF.IMaterial => {
    const emissiveStrength = Math.max(1, ...material.emissive);
    return {
      name: material.name,
      pbrMetallicRoughness: {
        baseColorFactor: [...material.baseColor],
        metallicFactor: material.metallic,
        roughnessFactor: material.roughness,
        baseColorTexture: describeTexture(material.baseColorTexture),
        metallicRoughnessTexture: describeTexture(material.metallicRoughnessTexture),
      },
      emissiveFactor: material.emissive.map((value) => value / emissiveStrength),
      alphaMode: material.alphaMode.toUpperCase() as GLTF.MaterialAlphaMode,
      alphaCutoff: material.alphaCutoff,
      doubleSided: material.doubleSided,
      normalTexture: describeTexture(material.normalTexture),
      occlusionTexture: describeTexture(material.occlusionTexture),
      emissiveTexture: describeTexture(material.emissiveTexture),
      extensions: emissiveStrength > 1 ? { KHR_materials_emissive_strength: { emissiveStrength } } : {},
    };
  });
  return { materials, textures, samplers };
}
