import { rangeError } from '../../errors/index.js';
import type { ShaderInputs } from './shading.js';

/** No device's textures have a longer side. */
export const LARGEST_SIDE = 32768;

interface CanvasContext {
  getConfiguration(): { device: { limits: { maxTextureDimension2D: number } } } | null;
}

/** Both renderers give their context, which is WebGL's or a canvas's of WebGPU. A lost one has no limits. */
export function largestSideOn(renderer: { getContext(): unknown }): number | undefined {
  const context = renderer.getContext() as WebGL2RenderingContext | CanvasContext;
  if ('getParameter' in context) return context.getParameter(context.MAX_TEXTURE_SIZE) ?? undefined;
  return context.getConfiguration()?.device.limits.maxTextureDimension2D;
}

export function checkCapacity(capacity: number, recordSize: number, side: number): void {
  // A float, which tells the shader a member's place, counts no higher than 2²⁴.
  const most = Math.min(2 ** 24, Math.floor(4 ** Math.floor(Math.log2(side)) / recordSize));
  if (capacity <= most) return;
  const reason = `the capacity is ${capacity}, but a texture of ${side} by ${side}, the device's largest, holds ${most} of these members`;
  throw rangeError('too-large', 'ThreeCrowd', `${reason}. Lower it, or make several crowds.`, {
    capacity,
    limit: most,
  });
}

export function checkMorphs({ morphs }: ShaderInputs, side: number): void {
  if (!morphs || morphs.width <= side) return;
  const reason = `the morph targets need a texture of ${morphs.width} a side, but the device's largest has ${side}.`;
  throw rangeError('too-large', 'ThreeCrowd', reason, { side: morphs.width, limit: side });
}
