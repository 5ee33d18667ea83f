import { transpose } from '../math/mat4/cells.js';
import { tryInvert } from '../math/mat4/invert.js';
import { multiply } from '../math/mat4/multiply.js';
import { mirrors } from '../math/mat4/properties.js';
import { transform } from '../math/mat4/transform.js';
import { copy, identity } from '../math/mat4/values.js';
import type { Numbers } from '../math/support/numbers.js';
import type { PlaneLike } from '../types/shapes.js';
import type { Untagged } from '../types/tags.js';
import type { Mat4, Mat4Like } from '../types/transforms.js';
import type { Four } from '../types/tuples.js';
import type { ClipOptions, PortalView } from './options.js';
import { refuse, refuseSingular } from './support/checks.js';
import { farDepth, nearDepth } from './support/clip.js';

const inverse = /* @__PURE__ */ identity();
const inClip: Four = [0, 0, 0, 0];

/**
 * The view that shows what stands round the exit as if it stood round the entrance: `view · entrance · exit⁻¹`. No
 * half turn is added, and the two may differ in scale or hand. A mirror's exit is its entrance, reflected. Give the
 * result back as `view` to look through again. A singular exit throws a `RangeError`.
 */
export function portal<World = Untagged, Eye = Untagged, Local = Untagged, Beyond = Untagged>(
  view: Mat4Like<World, Eye>,
  entranceToWorld: Mat4Like<Local, NoInfer<World>>,
  exitToWorld: Mat4Like<NoInfer<Local>, Beyond>,
): PortalView<Beyond, Eye>;
export function portal(view: Mat4Like, entranceToWorld: Mat4Like, exitToWorld: Mat4Like): PortalView {
  const worldToExit = tryInvert(exitToWorld) ?? refuseSingular('cameras.portal', 'exitToWorld');
  const through = multiply(multiply(view, entranceToWorld), worldToExit);
  return { view: through, mirrors: mirrors(through) };
}

/**
 * The lens with its near plane moved onto a plane in eye space, whichever way that faces. Every point keeps its pixel.
 * The far plane tilts, just enough to keep all that was seen beyond the new near plane. A plane that the eye sees edge
 * on throws a `RangeError`.
 */
export function oblique<Eye = Untagged, Clip = Untagged>(
  lens: Mat4Like<Eye, Clip>,
  plane: PlaneLike<NoInfer<Eye>>,
  clipOptions?: ClipOptions,
  out?: NoInfer<Mat4<Eye, Clip>>,
): Mat4<Eye, Clip>;
export function oblique(lens: Numbers, plane: Numbers, clipOptions: ClipOptions = {}, out: Mat4 = identity()): Mat4 {
  const caller = 'cameras.oblique';
  const first = nearDepth(caller, clipOptions);
  const last = farDepth(caller, clipOptions);
  if (!tryInvert(lens, inverse)) refuseSingular(caller, 'lens');
  // The plane in clip space, where every lens is a box.
  transform(transpose(inverse, inverse), plane, inClip);
  const z = inClip[2];
  const side = Math.sign(z * (last - first)) || refuse(caller, 'plane', 'edge on', 'clear of the eye');
  // The far plane goes through the corner that is farthest beyond the plane. If none is beyond, any depth will do.
  const reach = Math.abs(Math.abs(inClip[0]) + Math.abs(inClip[1]) + side * (z * last + inClip[3])) || Math.abs(z);
  copy(lens, out);
  for (let column = 0; column < 4; column++) {
    out[4 * column + 2] = first * out[4 * column + 3] + ((last - first) * side * plane[column]) / reach + 0;
  }
  return out;
}
