import { normalize } from '../../geometry/plane3/build.js';
import type { Numbers } from '../../math/support/numbers.js';
import { multiplyScalar } from '../../math/vec4/arithmetic.js';
import type { Frustum } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import type { ClipOptions } from '../options.js';
import { clipPlane, farDepth, nearDepth, topY } from '../support/clip.js';
import { newFrustum } from '../support/frustum.js';

/** The plane at `level` on one axis of clip space, facing the opposite one. */
function setSide(m: Numbers, axis: number, level: number, opposite: number, out: Four): void {
  normalize(multiplyScalar(clipPlane(m, axis, level, out), opposite - level, out) as Four, out);
}

/**
 * The planes that bound what a matrix draws, in the space that it starts from: left, right, bottom, top, near and far,
 * with unit normals that point inward. An infinite far plane is `[0, 0, 0, 1]`, which holds every point.
 */
export function fromMat4<Space = Untagged>(
  viewProjection: Mat4Like<Space, Untagged>,
  clipOptions?: ClipOptions,
  out?: NoInfer<Frustum<Space>>,
): Frustum<NoInfer<Space>>;
export function fromMat4(m: Numbers, clipOptions: ClipOptions = {}, out: Frustum = newFrustum()): Frustum {
  const first = nearDepth('frustum3.fromMat4', clipOptions);
  const last = farDepth('frustum3.fromMat4', clipOptions);
  const top = topY(clipOptions);
  setSide(m, 0, -1, 1, out[0]);
  setSide(m, 0, 1, -1, out[1]);
  setSide(m, 1, -top, top, out[2]);
  setSide(m, 1, top, -top, out[3]);
  setSide(m, 2, first, last, out[4]);
  setSide(m, 2, last, first, out[5]);
  return out;
}
