import type { Mesh } from './mesh-types.js';
import { readMesh, type Triangles } from './read.js';
import { nextCorner, weldVertices } from './weld.js';

/**
 * Whether the mesh bounds a solid, so that its `volume` means something: every edge is run as often one way as the
 * other. A hole opens a mesh, and so does a triangle that is wound against its neighbours. Vertices that were split
 * for a seam or a crease count as one, to a millionth of the mesh's size. An empty mesh has no open edge, and is closed.
 */
export function isClosed(mesh: Mesh): boolean {
  const triangles = readMesh('isClosed', mesh);
  return edgesCancel(triangles, weldVertices(triangles));
}

export function edgesCancel(mesh: Triangles, welded: Uint32Array): boolean {
  const corners = mesh.indices.map((vertex) => welded[vertex]);

  // Each edge is listed under its lower end, by the corner at which it starts.
  const heads = new Int32Array(welded.length).fill(-1);
  const next = new Int32Array(corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    const lower = Math.min(corners[corner], corners[nextCorner(corner)]);
    next[corner] = heads[lower];
    heads[lower] = corner;
  }

  // By the other end: how many more edges leave this vertex than arrive. It is all zero again after each vertex.
  const balance = new Int32Array(welded.length);
  for (let vertex = 0; vertex < welded.length; vertex++) {
    for (let corner = heads[vertex]; corner >= 0; corner = next[corner]) {
      const from = corners[corner];
      const to = corners[nextCorner(corner)];
      balance[Math.max(from, to)] += Math.sign(to - from);
    }
    for (let corner = heads[vertex]; corner >= 0; corner = next[corner]) {
      if (balance[Math.max(corners[corner], corners[nextCorner(corner)])] !== 0) return false;
    }
  }
  return true;
}
