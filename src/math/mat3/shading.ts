import type { Untagged } from '../../types/tags.js';
import type { Mat3, Mat3Like, Mat4Like } from '../../types/transforms.js';
import type { Nine, WritableArray } from '../../types/tuples.js';
import type { Vec3Like, Vec4Like } from '../../types/vectors.js';
import { axes, findAxes } from '../support/axes.js';
import { transposeSquare } from '../support/cells.js';
import { invert3x3, refuseSingular } from '../support/inverse.js';
import type { Numbers } from '../support/numbers.js';
import { checkStore } from '../support/spans.js';
import { fromMat4 } from './build.js';
import { set } from './set.js';

const given: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0];

/**
 * The matrix that carries normals where `m` carries points: the inverse transpose of its 3 by 3 part. Its results need
 * normalizing. Throws a `RangeError` if that part is singular; `mat4.transformNormal` still answers there.
 */
export function normalMatrix<From = Untagged, To = Untagged>(
  m: Mat4Like<From, To>,
  out?: NoInfer<Mat3<From, To>>,
): Mat3<From, To>;
export function normalMatrix(m: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  if (!invert3x3(fromMat4(m, given), out)) refuseSingular('mat3.normalMatrix');
  return transposeSquare(out, 3, out);
}

/**
 * The orthonormal frame of a surface, with columns tangent, bitangent and normal: it carries a normal map's vectors to
 * the space of its inputs. The normal keeps its direction and the tangent is made perpendicular to it; where that
 * leaves nothing, one is picked. The bitangent is `normal × tangent`, negated if the tangent has a negative fourth
 * element, as in glTF.
 */
export function tangentFrame<Space = Untagged>(
  normal: Vec3Like<Space>,
  tangent: Vec3Like<NoInfer<Space>> | Vec4Like<NoInfer<Space>>,
  out?: NoInfer<Mat3<Untagged, Space>>,
): Mat3<Untagged, NoInfer<Space>>;
export function tangentFrame(normal: Numbers, tangent: Numbers, out: Nine = [0, 0, 0, 0, 0, 0, 0, 0, 0]): Nine {
  findAxes(set(given, normal[0], normal[1], normal[2], tangent[0], tangent[1], tangent[2], 0, 0, 0), 3);
  const n = axes[0];
  const t = axes[1];
  const b = axes[2];
  const side = tangent.length > 3 && tangent[3] < 0 ? -1 : 1;
  return set(out, t[0], t[1], t[2], side * b[0], side * b[1], side * b[2], n[0], n[1], n[2]);
}

/**
 * Writes `m` as a `mat3` lies in a WGSL or `std140` buffer: twelve numbers, each column followed by a zero. Returns the
 * array. A typed one that is too short gets a `RangeError`.
 */
export function storePadded<Target extends WritableArray>(m: Mat3Like, array: Target, offset?: number): Target;
export function storePadded(m: Numbers, array: WritableArray, offset = 0): WritableArray {
  checkStore('mat3.storePadded', array, offset, 12);
  for (let j = 0; j < 3; j++) {
    for (let i = 0; i < 4; i++) array[offset + 4 * j + i] = i < 3 ? m[3 * j + i] : 0;
  }
  return array;
}
