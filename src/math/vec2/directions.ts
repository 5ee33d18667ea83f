import type { Untagged } from '../../types/tags.js';
import type { Two } from '../../types/tuples.js';
import type { Vec2, Vec2Like } from '../../types/vectors.js';
import type { Numbers } from '../support/numbers.js';
import { addScaled, multiplyScalar } from './arithmetic.js';
import { dot, length, normalize } from './measure.js';
import { copy } from './values.js';

const unit: Two = [0, 0];

/** The z of the 3D cross product, `|a|·|b|·sin θ`: positive when `b` lies counter-clockwise of `a`. */
export function cross<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>): number;
export function cross(a: Numbers, b: Numbers): number {
  return a[0] * b[1] - a[1] * b[0];
}

/** The counter-clockwise angle from `a` to `b`, above −π and up to π. Any lengths will do; a zero vector gives 0. */
export function signedAngle<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>): number;
export function signedAngle(a: Numbers, b: Numbers): number {
  // Adding zero turns -0 into 0: atan2 tells them apart by half a turn.
  return Math.atan2(cross(a, b) + 0, dot(a, b) + 0);
}

/** The angle between `a` and `b`, 0 to π. Neither need be of unit length; a zero vector gives 0. */
export function angleBetween<Space = Untagged>(a: Vec2Like<Space>, b: Vec2Like<NoInfer<Space>>): number;
export function angleBetween(a: Numbers, b: Numbers): number {
  return Math.abs(signedAngle(a, b));
}

/** `v` turned a quarter turn counter-clockwise, at the same length. */
export function perpendicular<Space = Untagged>(v: Vec2Like<Space>, out?: NoInfer<Vec2<Space>>): Vec2<NoInfer<Space>>;
export function perpendicular(v: Numbers, out: Two = [0, 0]): Two {
  const x = v[0];
  out[0] = 0 - v[1];
  out[1] = x;
  return out;
}

/** The part of `v` that lies along `onto`, which may have any length. A zero vector gives zero. */
export function projectOnto<Space = Untagged, Kind = Untagged>(
  v: Vec2Like<Space, Kind>,
  onto: Vec2Like<NoInfer<Space>>,
  out?: NoInfer<Vec2<Space, Kind>>,
): Vec2<NoInfer<Space>, NoInfer<Kind>>;
export function projectOnto(v: Numbers, onto: Numbers, out: Two = [0, 0]): Two {
  normalize(onto, unit);
  return multiplyScalar(unit, dot(v, unit), out);
}

/**
 * `incident` after a bounce off a surface: `d − 2(d·n)n`, of the same length. The normal may have any length and face
 * either way; a zero one changes nothing.
 */
export function reflect<Space = Untagged, Kind = Untagged>(
  incident: Vec2Like<Space, Kind>,
  normal: Vec2Like<NoInfer<Space>>,
  out?: NoInfer<Vec2<Space, Kind>>,
): Vec2<NoInfer<Space>, NoInfer<Kind>>;
export function reflect(incident: Numbers, normal: Numbers, out: Two = [0, 0]): Two {
  normalize(normal, unit);
  return addScaled(incident, unit, -2 * dot(incident, unit), out);
}

/**
 * `incident` bent through a surface by Snell's law, at the same length. `ratio` is the index of the medium left over
 * that of the one entered: 1 / 1.5 into glass. Past the critical angle it gives `null` and leaves `out` alone.
 * The normal may have any length and face either way; a zero one changes nothing.
 */
export function refract<Space = Untagged, Kind = Untagged>(
  incident: Vec2Like<Space, Kind>,
  normal: Vec2Like<NoInfer<Space>>,
  ratio: number,
  out?: NoInfer<Vec2<Space, Kind>>,
): Vec2<NoInfer<Space>, NoInfer<Kind>> | null;
export function refract(incident: Numbers, normal: Numbers, ratio: number, out: Two = [0, 0]): Two | null {
  if (length(normalize(normal, unit)) === 0) return copy(incident, out);
  const along = dot(incident, unit);
  const square = along * along + (1 - ratio * ratio) * (dot(incident, incident) - along * along);
  if (square < 0) return null;
  const through = along > 0 ? Math.sqrt(square) : -Math.sqrt(square);
  return addScaled(multiplyScalar(incident, ratio, out), unit, through - ratio * along, out);
}
