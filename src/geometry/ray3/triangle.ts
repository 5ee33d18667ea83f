import { type Numbers, ROUNDING } from '../../math/support/numbers.js';
import { subtract } from '../../math/vec3/arithmetic.js';
import { dot } from '../../math/vec3/measure.js';
import type { RayLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Vec3Like } from '../../types/vectors.js';
import { areaVector, triangleOf } from '../support/area.js';
import type { BareRay } from '../support/bare.js';

const normal: Three = [0, 0, 0];
const offset: Three = [0, 0, 0];
/** Each corner's place across the ray, on the axis where the triangle looks widest, and its `t`. */
const across: Three = [0, 0, 0];
const depths: Three = [0, 0, 0];

/**
 * The `t` of a hit, from the triangle's plane. For a sliver or a grazing ray that is all rounding, so it is held
 * between the two places where the sides pass the ray.
 */
function distanceOfHit({ origin, direction }: BareRay, a: Numbers, b: Numbers, c: Numbers): number | null {
  let entry = Infinity;
  let exit = -Infinity;
  let slack = 0;
  for (let from = 0; from < 3; from++) {
    const to = (from + 1) % 3;
    const share = across[from] / (across[from] - across[to]);
    if (Math.sign(across[from]) !== Math.sign(across[to])) {
      const depth = depths[from] * (1 - share) + depths[to] * share;
      entry = Math.min(entry, depth);
      exit = Math.max(exit, depth);
    }
    slack += ROUNDING * Math.abs(depths[from]);
  }
  if (entry > exit) return null;
  areaVector(triangleOf(a, b, c), normal);
  const onPlane = dot(normal, subtract(a, origin, offset)) / dot(normal, direction);
  const t = onPlane >= entry - slack ? (onPlane <= exit + slack ? onPlane : exit) : entry;
  return t >= 0 ? t + 0 : null;
}

/**
 * The `t ≥ 0` at which the ray meets the filled triangle, from either side, or `null`. It is watertight at every
 * scale: a ray through an edge or a corner that triangles share hits at least one of them. A ray in the triangle's own
 * plane misses, unless rounding tilts it into a hit at some point of the triangle.
 */
export function intersectTriangle<Space = Untagged>(
  ray: RayLike<Space>,
  a: Vec3Like<NoInfer<Space>, 'point'>,
  b: Vec3Like<NoInfer<Space>, 'point'>,
  c: Vec3Like<NoInfer<Space>, 'point'>,
): number | null;
export function intersectTriangle(ray: BareRay, a: Numbers, b: Numbers, c: Numbers): number | null {
  // After Woop, Benthin and Wald: each corner is sheared by itself into a picture with the ray at its centre, so every
  // triangle that shares an edge computes the same number for it, and rounding can make it zero but never flip it.
  const { origin, direction } = ray;
  let z = Math.abs(direction[1]) > Math.abs(direction[0]) ? 1 : 0;
  if (Math.abs(direction[2]) > Math.abs(direction[z])) z = 2;
  const x = z === 2 ? 0 : z + 1;
  const y = z === 0 ? 2 : z - 1;
  const dx = direction[x];
  const dy = direction[y];
  const dz = direction[z];
  const az = a[z] - origin[z];
  const bz = b[z] - origin[z];
  const cz = c[z] - origin[z];
  const ax = (a[x] - origin[x]) * dz - az * dx;
  const ay = (a[y] - origin[y]) * dz - az * dy;
  const bx = (b[x] - origin[x]) * dz - bz * dx;
  const by = (b[y] - origin[y]) * dz - bz * dy;
  const cx = (c[x] - origin[x]) * dz - cz * dx;
  const cy = (c[y] - origin[y]) * dz - cz * dy;
  const u = bx * cy - by * cx;
  const v = cx * ay - cy * ax;
  const w = ax * by - ay * bx;
  if (!((u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0)) || u + v + w === 0) return null;

  // Nearly always, the triangle looks plump and lies wholly to one side of the origin, and its weights give `t`.
  const spread = (Math.abs(ax) + Math.abs(bx) + Math.abs(cx)) * (Math.abs(ay) + Math.abs(by) + Math.abs(cy));
  if (256 * Math.abs(u + v + w) > spread && az * bz > 0 && az * cz > 0) {
    const t = (az + (v * (bz - az) + w * (cz - az)) / (u + v + w)) / dz;
    return az * dz > 0 ? Math.max(t, 0) : null;
  }

  const widerInX = Math.abs(ax - bx) + Math.abs(bx - cx) > Math.abs(ay - by) + Math.abs(by - cy);
  across[0] = widerInX ? ax : ay;
  across[1] = widerInX ? bx : by;
  across[2] = widerInX ? cx : cy;
  depths[0] = az / dz;
  depths[1] = bz / dz;
  depths[2] = cz / dz;
  return distanceOfHit(ray, a, b, c);
}
