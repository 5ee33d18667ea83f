import type { Checker } from './checker.js';
import type { ModelImage, ModelMaterial, ModelTexture } from './model-types.js';

const ALPHA_MODES = ['opaque', 'mask', 'blend'] as const;
/** WebGL's constant, and glTF's default. */
const REPEAT = 10497;

type TextureField = Extract<keyof ModelMaterial, `${string}Texture`>;

export function readImage(check: Checker, { mimeType, bytes }: ModelImage, name: string): ModelImage {
  if (bytes) check.length('bytes', bytes);
  return { name, mimeType: String(mimeType ?? ''), bytes: bytes ? new Uint8Array(bytes) : null };
}

/** What is left out takes glTF's default. */
export function readMaterial(
  check: Checker,
  material: Partial<ModelMaterial>,
  name: string,
  imageCount: number,
): ModelMaterial {
  const factor = (field: string, value: number) => check.numbers<[number]>(field, [value], 1)[0];
  const texture = (field: TextureField): ModelTexture | null => {
    const given = material[field];
    if (!given) return null;
    const { transform } = given;
    return {
      image: check.index(`${field}.image`, given.image, imageCount, 'images'),
      uvSet: factor(`${field}.uvSet`, given.uvSet ?? 0),
      transform: transform
        ? {
            offset: check.numbers(`${field}.transform.offset`, transform.offset, 2),
            rotation: factor(`${field}.transform.rotation`, transform.rotation),
            scale: check.numbers(`${field}.transform.scale`, transform.scale, 2),
          }
        : null,
      wrapS: given.wrapS ?? REPEAT,
      wrapT: given.wrapT ?? REPEAT,
      magFilter: given.magFilter ?? null,
      minFilter: given.minFilter ?? null,
    };
  };
  return {
    name,
    baseColor: check.numbers('baseColor', material.baseColor ?? [1, 1, 1, 1], 4),
    metallic: factor('metallic', material.metallic ?? 1),
    roughness: factor('roughness', material.roughness ?? 1),
    emissive: check.numbers('emissive', material.emissive ?? [0, 0, 0], 3),
    alphaMode: check.choice('alphaMode', material.alphaMode ?? 'opaque', ALPHA_MODES),
    alphaCutoff: factor('alphaCutoff', material.alphaCutoff ?? 0.5),
    doubleSided: Boolean(material.doubleSided),
    baseColorTexture: texture('baseColorTexture'),
    metallicRoughnessTexture: texture('metallicRoughnessTexture'),
    normalTexture: texture('normalTexture'),
    occlusionTexture: texture('occlusionTexture'),
    emissiveTexture: texture('emissiveTexture'),
  };
}
