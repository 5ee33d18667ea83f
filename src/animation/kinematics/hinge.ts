// The common case of `Limb`, two bones that are bent, solved on their local transforms with no matrix.
import { quat, vec3 } from '../../math/index.js';
import type { Quat, TransformParts, Vec3 } from '../../types/index.js';
import { LOCKED } from './limb.js';
import { sideOf } from './turns.js';

/** Nearer than this share of its length to being straight, folded or reversed, a limb needs the care of `Limb`. */
const MARGIN = 1e-3;

const blank = (): Vec3 => [0.5, 0.5, 0.5];
/** In the first joint's own space: the lower bone as it is and as it will be, and the axis of the hinge. */
const lower = blank();
const bent = blank();
const axis = blank();
/** In its parent's space, and measured from it: the knee, the end as it is and after the bend, and the target. */
const knee = blank();
const end = blank();
const bentEnd = blank();
const toward = blank();
const normal = blank();
const side = blank();
const turn: Quat = [0.5, 0.5, 0.5, 0.5];
const step: Quat = [0.5, 0.5, 0.5, 0.5];

/**
 * Turns `first` and `second` as `Limb` would, so that `tip`, which hangs from the second, comes to the target, and
 * overwrites that with where it comes to. Gives false, and changes nothing, for a case that it leaves to `Limb`, such
 * as a knee that may be locked.
 */
export function bendHinge(
  first: TransformParts,
  second: TransformParts,
  tip: Vec3,
  target: Vec3,
  pole: Vec3 | null,
  isKnee: boolean,
): boolean {
  if (!isEven(first) || !isEven(second)) return false;
  const upper = second.translation;
  quat.rotate(second.rotation, vec3.multiply(second.scale, tip, lower), lower);
  vec3.subtract(target, first.translation, toward);
  if (!findBend(upper, first.scale, isKnee)) return false;
  toParent(first, vec3.copy(upper, knee));
  toParent(first, vec3.add(upper, lower, end));
  toParent(first, vec3.add(upper, bent, bentEnd));
  toUnit(end);
  toUnit(toward);
  vec3.cross(end, toward, side);
  const sum = 1 + end[0] * toward[0] + end[1] * toward[1] + end[2] * toward[2];
  if (sum < MARGIN) return false;
  const scale = 1 / Math.sqrt(side[0] * side[0] + side[1] * side[1] + side[2] * side[2] + sum * sum);
  step[0] = side[0] * scale;
  step[1] = side[1] * scale;
  step[2] = side[2] * scale;
  step[3] = sum * scale;

  // Back along the limb's own plane to where it pointed, then a swing to the target, then a twist to the pole.
  toUnit(vec3.cross(knee, end, normal));
  quat.multiply(step, turnAbout(normal, bentEnd, end, turn), turn);
  if (pole && sideOf(vec3.subtract(pole, first.translation, knee), toward, knee)) {
    quat.rotate(step, vec3.cross(end, normal, side), side);
    quat.multiply(turnAbout(toward, side, knee, step), turn, turn);
  }
  vec3.add(first.translation, quat.rotate(turn, bentEnd, target), target);
  applyTurn(turn, first.rotation);
  applyTurn(turnAbout(axis, lower, bent, turn), second.rotation);
  return true;
}

function isEven({ scale, shear }: TransformParts): boolean {
  const size = Math.abs(scale[0]);
  const spread = Math.abs(Math.abs(scale[1]) - size) + Math.abs(Math.abs(scale[2]) - size);
  return spread < size * 1e-4 && shear[0] === 0 && shear[1] === 0 && shear[2] === 0;
}

/** For a vector whose size `findBend` has passed. */
function toUnit(v: Vec3): void {
  const scale = 1 / Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  v[0] *= scale;
  v[1] *= scale;
  v[2] *= scale;
}

/** One step of Newton's keeps the rotation at unit length, however often it is turned. */
function applyTurn(by: Quat, q: Quat): void {
  quat.multiply(by, q, q);
  const scale = (3 - (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])) / 2;
  q[0] *= scale;
  q[1] *= scale;
  q[2] *= scale;
  q[3] *= scale;
}

function toParent({ rotation, scale }: TransformParts, v: Vec3): void {
  quat.rotate(rotation, vec3.multiply(scale, v, v), v);
}

/** Finds `axis`, and by the law of cosines the `bent` that makes the limb as long as `toward`. */
// biome-ignore format: a vector a line
function findBend(upper: Vec3, scale: Vec3, isKnee: boolean): boolean {
  const ax = upper[0], ay = upper[1], az = upper[2];
  const bx = lower[0], by = lower[1], bz = lower[2];
  const nx = ay * bz - az * by, ny = az * bx - ax * bz, nz = ax * by - ay * bx;
  const upperSquare = ax * ax + ay * ay + az * az;
  const lowerSquare = bx * bx + by * by + bz * bz;
  const area = Math.sqrt(nx * nx + ny * ny + nz * nz);
  const wanted = toward[0] * toward[0] + toward[1] * toward[1] + toward[2] * toward[2];
  let stretch = scale[0] * scale[0];
  const size = upperSquare + lowerSquare;
  const isBent = area > size * (isKnee ? 2 * LOCKED : MARGIN);
  if (!(isBent && wanted > size * stretch * MARGIN * MARGIN && wanted + area < 1e140)) return false;
  const unit = 1 / area;
  axis[0] = nx * unit; axis[1] = ny * unit; axis[2] = nz * unit;
  // The upper bone, turned a quarter about the axis.
  const px = (ny * az - nz * ay) * unit, py = (nz * ax - nx * az) * unit, pz = (nx * ay - ny * ax) * unit;
  const ratio = Math.sqrt(lowerSquare / upperSquare);
  // Files hold scales such as 1.0000001, so how much the limb is stretched depends a little on its bend.
  for (let pass = 0; pass < 4; pass++) {
    const cosine = Math.min(Math.max((wanted / stretch - upperSquare - lowerSquare) / (2 * ratio * upperSquare), -1), 1);
    const along = cosine * ratio, across = Math.sqrt((1 - cosine) * (1 + cosine)) * ratio;
    bent[0] = ax * along + px * across; bent[1] = ay * along + py * across; bent[2] = az * along + pz * across;
    const x = ax + bent[0], y = ay + bent[1], z = az + bent[2];
    const sx = x * scale[0], sy = y * scale[1], sz = z * scale[2];
    const found = (sx * sx + sy * sy + sz * sz) / (x * x + y * y + z * z);
    if (Math.abs(found - stretch) <= 1e-14 * stretch) break;
    stretch = found;
  }
  return true;
}

/** The turn about the unit vector `about` between two directions that are perpendicular to it. */
// biome-ignore format: a vector a line
function turnAbout(about: Vec3, from: Vec3, to: Vec3, out: Quat): Quat {
  const ax = from[0], ay = from[1], az = from[2];
  const bx = to[0], by = to[1], bz = to[2];
  const cosine = ax * bx + ay * by + az * bz;
  const sine = (ay * bz - az * by) * about[0] + (az * bx - ax * bz) * about[1] + (ax * by - ay * bx) * about[2];
  // Of the two forms of the half angle's tangent, that whose sum does not cancel.
  const sum = Math.sqrt(cosine * cosine + sine * sine) + Math.abs(cosine);
  const scale = 1 / Math.sqrt(sum * sum + sine * sine);
  const half = (cosine < 0 ? sum : sine) * scale;
  out[0] = about[0] * half; out[1] = about[1] * half; out[2] = about[2] * half;
  out[3] = (cosine < 0 ? sine : sum) * scale;
  return out;
}
