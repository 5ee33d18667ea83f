import type { Point3, Untagged } from '../types/index.js';
import type { Three } from '../types/tuples.js';
import { edgesCancel } from './closed.js';
import type { Mesh } from './mesh-types.js';
import { readMesh, type Triangles } from './read.js';
import { connectVertices, weldVertices } from './weld.js';

/** The sum of the triangles' areas, each half the length of a cross product. An empty mesh gives 0. */
export function area(mesh: Mesh): number {
  return sum(readMesh('area', mesh), 'surface').mass / 2;
}

/**
 * The volume that a closed mesh holds: positive if its triangles face out, negative if they face in, and less any
 * hollows. For an open mesh the number means nothing, so ask `isClosed`. An empty mesh gives 0.
 */
export function volume(mesh: Mesh): number {
  return sum(readMesh('volume', mesh), 'solid').mass / 6;
}

/**
 * The centre of mass of the solid that a closed mesh bounds. A mesh that is open or flat gives that of its surface,
 * one with no area the mean of its corners, and an empty one the origin.
 */
export function centroid<Space = Untagged>(mesh: Mesh<Space>, out?: NoInfer<Point3<Space>>): Point3<Space>;
export function centroid(mesh: Mesh, out: Three = [0, 0, 0]): Three {
  const triangles = readMesh('centroid', mesh);
  let sums = sum(triangles, 'surface');
  if (sums.mass === 0) sums = sum(triangles, 'corners');
  else sums = sumSolid(triangles, sums.mass) ?? sums;
  for (let axis = 0; axis < 3; axis++) out[axis] = sums.origin[axis] + sums.moment[axis] / (sums.mass || 1);
  return out;
}

/** The sums of the solid that a mesh bounds, or `null` if it bounds none. */
function sumSolid(mesh: Triangles, doubleArea: number) {
  const welded = weldVertices(mesh);
  if (!edgesCancel(mesh, welded)) return null;
  // Each connected part is closed, so may have its own apex. From another part, moments lose the distance squared.
  const solid = sum(mesh, 'solid', connectVertices(mesh, welded));
  // A two-sided sheet is closed, but its volume is only rounding.
  return Math.abs(solid.mass) > 1e-9 * doubleArea ** 1.5 ? solid : null;
}

/**
 * Adds up a piece for each triangle: a unit mass, twice its area, or six times the signed volume of its tetrahedron.
 * Moments and tetrahedra are taken from a vertex of the mesh, since from a distant origin they would cancel to noise.
 * `apexes` names, for each vertex, another from which to take its tetrahedra.
 */
function sum({ positions, indices }: Triangles, piece: 'corners' | 'surface' | 'solid', apexes?: Uint32Array) {
  const origin = indices.length > 0 ? [0, 1, 2].map((axis) => positions[indices[0] * 3 + axis]) : [0, 0, 0];
  const moment = [0, 0, 0];
  const corners = piece === 'solid' ? 4 : 3;
  let mass = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const a = indices[corner] * 3;
    const b = indices[corner + 1] * 3;
    const c = indices[corner + 2] * 3;
    const apex = (apexes ? apexes[indices[corner]] : indices[0]) * 3;
    const ax = positions[a] - positions[apex];
    const ay = positions[a + 1] - positions[apex + 1];
    const az = positions[a + 2] - positions[apex + 2];
    const bx = positions[b] - positions[a];
    const by = positions[b + 1] - positions[a + 1];
    const bz = positions[b + 2] - positions[a + 2];
    const cx = positions[c] - positions[a];
    const cy = positions[c + 1] - positions[a + 1];
    const cz = positions[c + 2] - positions[a + 2];
    const nx = by * cz - bz * cy;
    const ny = bz * cx - bx * cz;
    const nz = bx * cy - by * cx;
    let weight = 1;
    if (piece === 'surface') weight = Math.sqrt(nx * nx + ny * ny + nz * nz);
    else if (piece === 'solid') weight = ax * nx + ay * ny + az * nz;
    mass += weight;
    moment[0] += weight * ((3 * ax + bx + cx) / corners + (positions[apex] - origin[0]));
    moment[1] += weight * ((3 * ay + by + cy) / corners + (positions[apex + 1] - origin[1]));
    moment[2] += weight * ((3 * az + bz + cz) / corners + (positions[apex + 2] - origin[2]));
  }
  return { origin, mass, moment };
}
