import { rangeError } from '../../errors/index.js';
import { transpose } from '../../math/mat4/cells.js';
import { tryInvert } from '../../math/mat4/invert.js';
import { transform as transformVector } from '../../math/mat4/transform.js';
import { identity } from '../../math/mat4/values.js';
import type { Numbers } from '../../math/support/numbers.js';
import type { Plane, PlaneLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import { normalize } from './build.js';

const inverse = /* @__PURE__ */ identity();

/**
 * The plane that holds the image of every point of this one, with a unit normal. Each side goes to the same side, under
 * a mirror too, and under a perspective matrix wherever w is positive. A singular matrix throws a `RangeError`.
 */
export function transform<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  plane: PlaneLike<NoInfer<From>>,
  out?: NoInfer<Plane<To>>,
): Plane<NoInfer<To>>;
export function transform(m: Numbers, plane: Numbers, out: Four = [0, 0, 0, 0]): Four {
  if (!tryInvert(m, inverse))
    throw rangeError('singular', 'plane3.transform', 'm is singular, but must have an inverse.', { argument: 'm' });
  transformVector(transpose(inverse, inverse), plane, out);
  return normalize(out, out);
}
