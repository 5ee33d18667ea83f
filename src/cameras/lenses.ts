import { identity } from '../math/mat4/values.js';
import type { Mat4 } from '../types/transforms.js';
import type { OffCenterOptions, OrthographicOptions, PerspectiveOptions, StereoEye, StereoOptions } from './options.js';
import { checkFinite, checkPositive, halfHeightOf, refuse } from './support/checks.js';
import { farDepth, forwardZ, nearDepth, topY } from './support/clip.js';
import { writePerspective } from './support/lens.js';

/**
 * A perspective lens, from eye space to clip space. Clip w is the distance along the axis. Throws a `RangeError`
 * unless `0 < fovY < π`, `0 < aspect` and `0 < near < far`: to reverse depth, use `reversedZ`.
 */
export function perspective(options: PerspectiveOptions, out?: Mat4): Mat4 {
  const caller = 'cameras.perspective';
  const scale = 1 / halfHeightOf(caller, options.fovY);
  return writePerspective(caller, options, scale / checkPositive(caller, 'aspect', options.aspect), scale, 0, 0, out);
}

type Side = 'left' | 'right' | 'bottom' | 'top' | 'near' | 'far';

function spanOf(caller: string, options: OffCenterOptions, from: Side, to: Side): number {
  const span = checkFinite(caller, to, options[to] as number) - checkFinite(caller, from, options[from] as number);
  return span || refuse(caller, to, options[to], `other than ${from}`);
}

/**
 * A perspective lens whose picture is any rectangle on the near plane, as `glFrustum` makes. Swapping two sides
 * mirrors the picture; equal sides throw a `RangeError`, as do the distances that `perspective` refuses.
 */
export function offCenter(options: OffCenterOptions, out?: Mat4): Mat4 {
  const caller = 'cameras.offCenter';
  const { left, right, bottom, top, near } = options;
  const width = spanOf(caller, options, 'left', 'right');
  const height = spanOf(caller, options, 'bottom', 'top');
  const shiftX = -(left + right) / width;
  const shiftY = -(bottom + top) / height;
  return writePerspective(caller, options, (2 * near) / width, (2 * near) / height, shiftX, shiftY, out);
}

/**
 * A lens with no perspective, which sends a box in eye space to the whole of clip space. `near` may be at or behind
 * the eye. Swapping two sides mirrors that axis; equal or infinite sides throw a `RangeError`.
 */
export function orthographic(options: OrthographicOptions, out: Mat4 = identity()): Mat4 {
  const caller = 'cameras.orthographic';
  const { left, right, bottom, top, near, far } = options;
  const width = spanOf(caller, options, 'left', 'right');
  const height = spanOf(caller, options, 'bottom', 'top') * topY(options);
  const depth = spanOf(caller, options, 'near', 'far');
  const forward = forwardZ(caller, options);
  const first = nearDepth(caller, options);
  const last = farDepth(caller, options);
  out.fill(0);
  out[0] = 2 / width;
  out[5] = 2 / height;
  out[10] = (forward * (last - first)) / depth;
  out[12] = 0 - (left + right) / width;
  out[13] = 0 - (bottom + top) / height;
  out[14] = (first * far - last * near) / depth + 0;
  out[15] = 1;
  return out;
}

/**
 * Two eyes that look the same way, `separation` apart, with off-centre lenses whose pictures agree at the distance
 * `convergence`. No point differs in height between them, as it would if the eyes turned inward. An eye's view is
 * `mat4.translateWorld(view, vec3.negate(offset))`.
 */
export function stereo(options: StereoOptions): { left: StereoEye; right: StereoEye } {
  const caller = 'cameras.stereo';
  const { separation, convergence } = options;
  const scaleY = 1 / halfHeightOf(caller, options.fovY);
  const scaleX = scaleY / checkPositive(caller, 'aspect', options.aspect);
  if (separation !== 0) checkPositive(caller, 'separation', separation);
  if (convergence !== Infinity) checkPositive(caller, 'convergence', convergence);
  const eye = (x: number): StereoEye => ({
    offset: [x, 0, 0],
    lens: writePerspective(caller, options, scaleX, scaleY, (scaleX * x) / convergence, 0),
  });
  return { left: eye(0 - separation / 2), right: eye(separation / 2) };
}
