// What the workbench shows of a matrix, and from where.
import { type Box, box3, frustum3, type Mat4, mat4, type Vec3, vec3 } from 'trihedron';
import { explain } from 'trihedron/explain';
import { clamp, type Viewpoint } from '../stage/orbit.js';

/** The nearest part of what a camera sees. */
export interface Sight {
  readonly eye: Vec3;
  readonly corners: Vec3[];
}

/** `null` unless `matrix` is a perspective lens, with or without a view. */
export function sightOf(matrix: Mat4): Sight | null {
  if (mat4.isAffine(matrix)) return null;
  const { eye: found, lenses } = explain(matrix);
  if (!lenses) return null;
  const [lens] = lenses;
  const eye = found ?? [0, 0, 0];
  const far = Math.min(lens.far, Math.max(4 * lens.near, vec3.length(eye) + 3));
  try {
    return { eye, corners: frustum3.corners(frustum3.fromMat4(matrix, lens), { far }) };
  } catch {
    // A lens that is all but flat has a frustum with no corners.
    return null;
  }
}

const axisTips: Box = { min: [0, 0, 0], max: [1, 1, 1] };
const sizeOf = ({ min, max }: Box): number => vec3.distance(min, max);

/** A view of `bounds` before and after `matrix`, or of the result alone if it has gone far. */
export function viewOf(bounds: Box, matrix: Mat4): Viewpoint {
  const sight = sightOf(matrix);
  let result = bounds;
  if (sight) result = box3.fromPoints([sight.eye, ...sight.corners]);
  else if (mat4.isAffine(matrix)) result = box3.transform(matrix, box3.union(bounds, axisTips));
  const both = box3.union(bounds, result);
  const shown = sizeOf(both) > 6 * Math.max(sizeOf(result), 2) ? result : both;
  const [x, y, z] = vec3.lerp(shown.min, shown.max, 0.5).map((value) => clamp(value, -1e6, 1e6));
  return { yaw: sight ? 60 : 30, pitch: 20, radius: clamp(0.52 * sizeOf(shown), 2, 1e6), target: [x, y, z] };
}

/** Whether `wanted` is so unlike `current` that its subject would be lost. */
export function isOutOfSight(wanted: Viewpoint, current: Viewpoint): boolean {
  const zoom = wanted.radius / current.radius;
  return zoom > 1.5 || zoom < 0.5 || vec3.distance(wanted.target, current.target) > 0.6 * current.radius;
}
