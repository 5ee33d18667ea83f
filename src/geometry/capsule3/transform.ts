import type { Numbers } from '../../math/support/numbers.js';
import type { Capsule, CapsuleLike, Sphere } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import { transform as transformSphere } from '../sphere3/transform.js';
import { copyPair } from '../support/pairs.js';
import { ballAt } from '../support/segment.js';
import { empty, isEmpty } from './values.js';

const first: Sphere = { center: [0, 0, 0], radius: 0 };
const last: Sphere = { center: [0, 0, 0], radius: 0 };

const isBehind = (m: Numbers, point: Numbers) => m[3] * point[0] + m[7] * point[1] + m[11] * point[2] + m[15] < 0;

/**
 * A capsule that holds the whole image of this one. Under an affine matrix its ends are carried, and its radius grows
 * by the most that the matrix stretches any direction. Under a perspective matrix it is looser, and infinite if it
 * reaches the plane of the eye. An empty capsule stays empty.
 */
export function transform<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  capsule: CapsuleLike<NoInfer<From>>,
  out?: NoInfer<Capsule<To>>,
): Capsule<NoInfer<To>>;
export function transform(m: Mat4Like, capsule: CapsuleLike, out: Capsule = empty()): Capsule {
  if (isEmpty(capsule)) return empty(out);
  const crosses = isBehind(m, capsule.start) !== isBehind(m, capsule.end);
  transformSphere(m, ballAt(capsule, 0), first);
  transformSphere(m, ballAt(capsule, 1), last);
  copyPair(first.center, last.center, out.start, out.end);
  out.radius = crosses ? Infinity : Math.max(first.radius, last.radius);
  return out;
}
