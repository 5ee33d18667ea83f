import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { checkeredCharacter } from '../../../../examples/draw-model/character.js';
import { frame } from '../../../../examples/draw-model/scene.js';
import { drawWithWebGl } from '../../../../examples/draw-model/webgl.js';
import { drawWithWebGpu } from '../../../../examples/draw-model/webgpu.js';
import { compareWithRays, snapshot } from './pictures.js';

const SIZE = 200;

/** One channel of an sRGB texture that repeats, filtered between four texels. */
function sample({ width, height, pixels }, [u, v], channel) {
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  const wrap = (at, length) => ((at % length) + length) % length;
  let sum = 0;
  for (const column of [Math.floor(x), Math.floor(x) + 1]) {
    for (const row of [Math.floor(y), Math.floor(y) + 1]) {
      const texel = pixels[4 * (wrap(row, height) * width + wrap(column, width)) + channel] / 255;
      const linear = texel < 0.04045 ? texel / 12.92 : ((texel + 0.055) / 1.055) ** 2.4;
      sum += linear * (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
    }
  }
  return sum;
}

/** The colour that the example should give a hit, from the CPU's normals. */
function shade({ mesh, triangle, barycentric }, model, images) {
  const { attributes, indices, material } = mesh.source;
  const { baseColor, baseColorTexture } = model.materials[material];
  const mix = (array, size, part) => {
    return barycentric.reduce(
      (sum, weight, corner) => sum + weight * array[size * indices[3 * triangle + corner] + part],
      0,
    );
  };
  const uv = [0, 1].map((axis) => mix(attributes.uvs[0], 2, axis));
  const light = 0.6 + 0.24 * mix(mesh.normals, 3, 1) + 0.32 * mix(mesh.normals, 3, 2);
  return [0, 1, 2].map((channel) => {
    return 255 * (light * baseColor[channel] * sample(images[baseColorTexture.image], uv, channel)) ** (1 / 2.2);
  });
}

/** Draws two frames, and compares the second with a picture made of rays. */
export async function draw(api, file) {
  const model = await (file ? loadModel(new URL(file, location.href)) : checkeredCharacter());
  const images = await Promise.all(
    model.images.map(async ({ bytes }) => {
      const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' });
      return { width: bitmap.width, height: bitmap.height, ...snapshot(bitmap) };
    }),
  );
  const instance = new ModelInstance(model);
  const box = instance.bounds();
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const drawFrame = await { webgl: drawWithWebGl, webgpu: drawWithWebGpu }[api](canvas, instance);
  for (const time of [0.7, 0.25]) {
    instance.pose({ clip: 0, time });
    drawFrame((clipSpace) => frame(box, clipSpace));
  }
  const { pixels, dataUrl } = snapshot(canvas);
  const judge = (hit, pixel) => {
    if (!hit) return pixel[3] === 0;
    return (
      pixel[3] === 255 && shade(hit, model, images).every((value, channel) => Math.abs(value - pixel[channel]) < 8)
    );
  };
  return { dataUrl, ...compareWithRays(pixels, SIZE, frame(box, 'webgpu'), (ray) => instance.raycast(ray), judge) };
}
