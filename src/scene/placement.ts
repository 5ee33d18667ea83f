// An entry's matrix between two ticks.
import { shortenTurn } from '../animation/kinematics/turns.js';
import { blankParts } from '../animation/pose/local-transforms.js';
import { mat4, quat, vec3 } from '../math/index.js';
import type { Mat4 } from '../types/index.js';

const start = /* @__PURE__ */ blankParts();
const end = /* @__PURE__ */ blankParts();
const turn = /* @__PURE__ */ quat.identity();

/** Whether two affine matrices differ in their translations at most. */
export function haveSameAxes(a: Readonly<Mat4>, b: Readonly<Mat4>): boolean {
  for (let cell = 0; cell < 11; cell++) if (a[cell] !== b[cell]) return false;
  return true;
}

/** As `mat4.interpolate`, but with the same bits on every engine, and what the two have in common is kept exactly. */
export function blendPlacements(a: Readonly<Mat4>, b: Readonly<Mat4>, share: number, out: Mat4): Mat4 {
  if (haveSameAxes(a, b)) {
    mat4.copy(a, out);
  } else {
    mat4.decompose(a, start);
    mat4.decompose(b, end);
    quat.multiply(quat.conjugate(start.rotation, turn), end.rotation, turn);
    quat.multiply(start.rotation, shortenTurn(turn, share), start.rotation);
    vec3.lerp(start.scale, end.scale, share, start.scale);
    vec3.lerp(start.shear, end.shear, share, start.shear);
    mat4.compose(start, out);
  }
  for (let cell = 12; cell < 15; cell++) out[cell] = a[cell] + (b[cell] - a[cell]) * share;
  return out;
}

/** No blend of the two matrices lengthens a vector by more than this factor. */
export function mostStretch(a: Readonly<Mat4>, b: Readonly<Mat4>): number {
  const scale = Math.sqrt(Math.max(dot(a, 0, 0), dot(a, 4, 4), dot(a, 8, 8), dot(b, 0, 0), dot(b, 4, 4), dot(b, 8, 8)));
  return scale * (1 + Math.max(mostShear(a), mostShear(b)));
}

function mostShear(m: Readonly<Mat4>): number {
  const skew = Math.abs(dot(m, 0, 4)) + Math.abs(dot(m, 0, 8)) + Math.abs(dot(m, 4, 8));
  const isSquare = skew < 1e-4 * Math.min(dot(m, 0, 0), dot(m, 4, 4), dot(m, 8, 8));
  return isSquare ? 1e-3 : vec3.length(mat4.decompose(m, start).shear);
}

/** The product of the two columns that begin at these cells. */
const dot = (m: Readonly<Mat4>, a: number, b: number): number =>
  m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
