import { DataTexture, FloatType, RGBAFormat } from 'three';

/** The least size of texture that WebGL 2 promises. */
const LEAST_WIDTH = 2048;

/** The width of a texture for this many texels: a power of two, and no less than its height. */
export const widthFor = (texels: number): number => Math.max(LEAST_WIDTH, 2 ** Math.ceil(Math.log2(texels) / 2));

export function createTexture(texels: number, width: number): DataTexture {
  const height = Math.max(1, Math.ceil(texels / width));
  const texture = new DataTexture(new Float32Array(width * height * 4), width, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
