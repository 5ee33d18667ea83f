import { transformPoint } from '../../math/mat4/transform.js';
import { ROUNDING } from '../../math/support/numbers.js';
import type { Sphere, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Mat4Like } from '../../types/transforms.js';
import { fromSphere } from '../box3/build.js';
import { transform as transformBox } from '../box3/transform.js';
import { keepsW } from '../support/affine.js';
import { fromBox } from './build.js';
import { empty, isEmpty } from './values.js';

function columnDot(m: Mat4Like, i: number, j: number): number {
  return m[i] * m[j] + m[i + 1] * m[j + 1] + m[i + 2] * m[j + 2];
}

/**
 * The most that `m` stretches any direction. The longest column, which is usual, falls short under shear. Jacobi
 * rotations turn the columns' dot products until they are square to each other; what is left over is added on.
 */
function largestStretch(m: Mat4Like): number {
  let a = columnDot(m, 0, 0);
  let b = columnDot(m, 4, 4);
  let c = columnDot(m, 8, 8);
  let ab = columnDot(m, 0, 4);
  let bc = columnDot(m, 4, 8);
  let ca = columnDot(m, 8, 0);
  const negligible = ROUNDING * (a + b + c);
  for (let turn = 0; turn < 30 && Math.abs(ab) + Math.abs(bc) + Math.abs(ca) > negligible; turn++) {
    const ratio = (b - a) / (2 * ab);
    const tangent = ab === 0 ? 0 : (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.sqrt(ratio * ratio + 1));
    const cosine = 1 / Math.sqrt(tangent * tangent + 1);
    // The turn clears `ab`, and the names move round by one, to bring up the next pair.
    const turnedA = a - tangent * ab;
    const turnedCa = cosine * (ca - tangent * bc);
    a = b + tangent * ab;
    b = c;
    c = turnedA;
    ab = cosine * (tangent * ca + bc);
    bc = turnedCa;
    ca = 0;
  }
  return Math.sqrt(Math.max(a, b, c) + Math.abs(ab) + Math.abs(bc) + Math.abs(ca));
}

/**
 * A sphere that holds the whole image of this one: the smallest, for any affine matrix, sheared ones too. Under a
 * perspective matrix it is looser, and infinite near the plane of the eye. An empty sphere stays empty.
 */
export function transform<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  sphere: SphereLike<NoInfer<From>>,
  out?: NoInfer<Sphere<To>>,
): Sphere<NoInfer<To>>;
export function transform(m: Mat4Like, sphere: SphereLike, out: Sphere = empty()): Sphere {
  if (isEmpty(sphere)) return empty(out);
  if (!keepsW(m)) return fromBox(transformBox(m, fromSphere(sphere)), out);
  const stretch = largestStretch(m);
  out.radius = stretch === 0 ? 0 : sphere.radius * stretch;
  transformPoint(m, sphere.center, out.center);
  return out;
}
