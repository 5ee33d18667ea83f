import type { Untagged } from '../../types/tags.js';
import type { Mat3Like, Quat } from '../../types/transforms.js';
import type { Four } from '../../types/tuples.js';
import { axesToQuat, findAxes } from '../support/axes.js';
import { blank4 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';

/**
 * The rotation of a matrix, with `w ≥ 0`, as accurate at a half turn as anywhere. Scale and shear are dropped, and a
 * mirror is taken off the x axis, as in `mat4.decompose`.
 */
export function fromMat3<From = Untagged, To = Untagged>(
  m: Mat3Like<From, To>,
  out?: NoInfer<Quat<From, To>>,
): Quat<From, To>;
export function fromMat3(m: Numbers, out: Four = blank4()): Four {
  findAxes(m, 3);
  return axesToQuat(out);
}
