import { blockCharacter, createModel, type Model } from 'trihedron/animation';

/** The block character in checks, so that the example has a texture with no file. */
export async function checkeredCharacter(): Promise<Model> {
  const canvas = new OffscreenCanvas(64, 64);
  const pixels = new ImageData(64, 64);
  pixels.data.fill(255);
  for (let at = 0; at < 64 * 64; at++) if (((at >> 5) ^ (at >> 11)) & 1) pixels.data.fill(150, 4 * at, 4 * at + 3);
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  const bytes = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());

  const plain = blockCharacter();
  const baseColorTexture = {
    image: 0,
    uvSet: 0,
    transform: null,
    wrapS: 10497,
    wrapT: 10497,
    magFilter: null,
    minFilter: null,
  };
  return createModel({
    ...plain,
    images: [{ name: 'Checks', mimeType: 'image/png', bytes }],
    materials: plain.materials.map((material) => ({ ...material, baseColorTexture })),
    meshes: plain.meshes.map((mesh) => {
      const { positions } = mesh.attributes;
      const uvs: number[] = [];
      for (let at = 0; at < positions.length; at += 3)
        uvs.push(3 * (positions[at] + positions[at + 2]), 3 * positions[at + 1]);
      return { ...mesh, attributes: { ...mesh.attributes, uvs: [uvs] } };
    }),
  });
}
