import type { Numbers } from '../../math/support/numbers.js';
import type { Four } from '../../types/tuples.js';
import type { ClipOptions } from '../options.js';
import { refuse } from './checks.js';

/** The clip depth that the depth buffer stores as 0. This is where the clip space's name is checked. */
export function lowestDepth(caller: string, { clipSpace = 'webgl' }: ClipOptions): number {
  if (clipSpace === 'webgl' || clipSpace === 'opengl') return -1;
  if (clipSpace === 'webgpu' || clipSpace === 'direct3d' || clipSpace === 'metal' || clipSpace === 'vulkan') return 0;
  return refuse(caller, 'clipSpace', clipSpace, 'webgl, opengl, webgpu, direct3d, metal or vulkan', 'unknown-name');
}

/** The clip depth of the near plane. */
export function nearDepth(caller: string, options: ClipOptions): number {
  const lowest = lowestDepth(caller, options);
  return options.reversedZ ? 1 : lowest;
}

/** The clip depth of the far plane. */
export function farDepth(caller: string, options: ClipOptions): number {
  return options.reversedZ ? lowestDepth(caller, options) : 1;
}

/** The clip y of the top of the picture. */
export function topY(options: ClipOptions): number {
  return options.clipSpace === 'vulkan' ? -1 : 1;
}

/** The z of the way that the eye looks. */
export function forwardZ(caller: string, { handedness = 'right' }: ClipOptions): number {
  if (handedness === 'right') return -1;
  return handedness === 'left' ? 1 : refuse(caller, 'handedness', handedness, 'right or left', 'unknown-name');
}

/** The plane that `m` sends to `level` on one axis of clip space, after the division by w. It faces up that axis. */
export function clipPlane(m: Numbers, axis: number, level: number, out: Four): Four {
  for (let column = 0; column < 4; column++) out[column] = m[4 * column + axis] - level * m[4 * column + 3];
  return out;
}

/**
 * The row of `m` that gives the depth buffer's value, times w. Taken apart from any point, it keeps the small depths
 * of a reversed lens, which `(z / w + 1) / 2` would round away.
 */
export function depthRow(caller: string, m: Numbers, options: ClipOptions, out: Four): Four {
  const lowest = lowestDepth(caller, options);
  clipPlane(m, 2, lowest, out);
  for (let column = 0; column < 4; column++) out[column] /= 1 - lowest;
  return out;
}
