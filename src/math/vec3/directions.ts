import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { blank3 } from '../support/blank.js';
import type { Numbers } from '../support/numbers.js';
import { addScaled, multiplyScalar } from './arithmetic.js';
import { dot, length, normalize } from './measure.js';
import { copy } from './values.js';

const unit: Three = [0, 0, 0];
const first: Three = [0, 0, 0];
const second: Three = [0, 0, 0];

/** The cross product: perpendicular to both, of length `|a|·|b|·sin θ`, with `x × y = z`. */
export function cross<Space = Untagged>(
  a: Vec3Like<Space>,
  b: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space>>,
): Vec3<NoInfer<Space>>;
export function cross(a: Numbers, b: Numbers, out: Three = blank3()): Three {
  const ax = a[0];
  const ay = a[1];
  const az = a[2];
  const bx = b[0];
  const by = b[1];
  const bz = b[2];
  out[0] = ay * bz - az * by;
  out[1] = az * bx - ax * bz;
  out[2] = ax * by - ay * bx;
  return out;
}

/** The angle between `a` and `b`, 0 to π. Neither need be of unit length; a zero vector gives 0. */
export function angleBetween<Space = Untagged>(a: Vec3Like<Space>, b: Vec3Like<NoInfer<Space>>): number;
export function angleBetween(a: Numbers, b: Numbers): number {
  // acos of the dot product loses half its digits near 0 and π. Adding zero turns -0, which would give π, into 0.
  return Math.atan2(length(cross(a, b, first)), dot(a, b) + 0);
}

/**
 * The counter-clockwise angle about `axis` from `a` to `b`, as seen along that axis: above −π and up to π.
 * Any lengths will do; a zero vector gives 0.
 */
export function signedAngle<Space = Untagged>(
  a: Vec3Like<Space>,
  b: Vec3Like<NoInfer<Space>>,
  axis: Vec3Like<NoInfer<Space>>,
): number;
export function signedAngle(a: Numbers, b: Numbers, axis: Numbers): number {
  // Crossing with the axis drops the part along it, and turns both alike.
  normalize(axis, unit);
  cross(unit, a, first);
  cross(unit, b, second);
  const cosine = dot(first, second);
  return Math.atan2(dot(unit, cross(first, second, first)) + 0, cosine + 0);
}

/** Some unit vector perpendicular to `v`, which may have any length. A zero vector gives +X. */
export function perpendicular<Space = Untagged>(v: Vec3Like<Space>, out?: NoInfer<Vec3<Space>>): Vec3<NoInfer<Space>>;
export function perpendicular(v: Numbers, out: Three = blank3()): Three {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  // Dropping the smaller of x and y leaves something to normalize.
  const dropY = Math.abs(x) >= Math.abs(y);
  out[0] = dropY ? (x === 0 && z === 0 ? 1 : z) : 0;
  out[1] = dropY ? 0 : 0 - z;
  out[2] = dropY ? 0 - x : y;
  return normalize(out, out);
}

/** The part of `v` that lies along `onto`, which may have any length. A zero vector gives zero. */
export function projectOnto<Space = Untagged, Kind = Untagged>(
  v: Vec3Like<Space, Kind>,
  onto: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function projectOnto(v: Numbers, onto: Numbers, out: Three = blank3()): Three {
  normalize(onto, unit);
  return multiplyScalar(unit, dot(v, unit), out);
}

/**
 * `incident` after a bounce off a surface: `d − 2(d·n)n`, of the same length. The normal may have any length and face
 * either way; a zero one changes nothing.
 */
export function reflect<Space = Untagged, Kind = Untagged>(
  incident: Vec3Like<Space, Kind>,
  normal: Vec3Like<NoInfer<Space>>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function reflect(incident: Numbers, normal: Numbers, out: Three = blank3()): Three {
  normalize(normal, unit);
  return addScaled(incident, unit, -2 * dot(incident, unit), out);
}

/**
 * `incident` bent through a surface by Snell's law, at the same length. `ratio` is the index of the medium left over
 * that of the one entered: 1 / 1.5 into glass. Past the critical angle it gives `null` and leaves `out` alone.
 * The normal may have any length and face either way; a zero one changes nothing.
 */
export function refract<Space = Untagged, Kind = Untagged>(
  incident: Vec3Like<Space, Kind>,
  normal: Vec3Like<NoInfer<Space>>,
  ratio: number,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>> | null;
export function refract(incident: Numbers, normal: Numbers, ratio: number, out: Three = blank3()): Three | null {
  if (length(normalize(normal, unit)) === 0) return copy(incident, out);
  const along = dot(incident, unit);
  const square = along * along + (1 - ratio * ratio) * (dot(incident, incident) - along * along);
  if (square < 0) return null;
  const through = along > 0 ? Math.sqrt(square) : -Math.sqrt(square);
  return addScaled(multiplyScalar(incident, ratio, out), unit, through - ratio * along, out);
}
