import type { Triangles } from './read.js';

/** In tolerances. Wide cells spare most vertices a look at the neighbouring ones. */
const CELL_WIDTH = 16;

const double = /* @__PURE__ */ new Float64Array(1);
const words = /* @__PURE__ */ new Int32Array(double.buffer);

/**
 * For each vertex, the first one at the same place. Seams seldom match to the last bit (`sin(2π)` is not zero), so
 * that means within a millionth of the mesh's size, and a thousandth of its mean edge.
 */
export function weldVertices(mesh: Triangles): Uint32Array {
  const { positions } = mesh;
  const count = positions.length / 3;
  const tolerance = weldTolerance(mesh);
  const width = tolerance * CELL_WIDTH;
  const cell = (index: number, shift: number) => cellOf(positions[index] + shift, width);
  const mask = -1 >>> Math.clz32(2 * count + 1);
  const heads = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(count);
  const welded = new Uint32Array(count);

  for (let vertex = 0; vertex < count; vertex++) {
    const at = vertex * 3;
    let crossed = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (cell(at + axis, -tolerance) !== cell(at + axis, tolerance)) crossed |= 1 << axis;
    }
    let first = vertex;
    for (let corner = 0; corner <= crossed; corner++) {
      if (corner & ~crossed) continue;
      const x = cell(at, corner & 1 ? tolerance : -tolerance);
      const y = cell(at + 1, corner & 2 ? tolerance : -tolerance);
      const z = cell(at + 2, corner & 4 ? tolerance : -tolerance);
      for (let other = heads[hash(x, y, z) & mask]; other >= 0; other = next[other]) {
        if (other < first && gap(positions, vertex, other) <= tolerance) first = other;
      }
    }
    welded[vertex] = first;
    if (first === vertex) {
      const bucket = hash(cell(at, 0), cell(at + 1, 0), cell(at + 2, 0)) & mask;
      next[vertex] = heads[bucket];
      heads[bucket] = vertex;
    }
  }
  return welded;
}

/** For each vertex, one that stands for all those that triangles and welds join it to. */
export function connectVertices({ indices }: Triangles, welded: Uint32Array): Uint32Array {
  const leaders = welded.slice();
  const leaderOf = (start: number) => {
    let vertex = start;
    for (; leaders[vertex] !== vertex; vertex = leaders[vertex]) leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  };
  for (let corner = 0; corner < indices.length; corner++) {
    const from = leaderOf(indices[corner]);
    const to = leaderOf(indices[nextCorner(corner)]);
    leaders[Math.max(from, to)] = Math.min(from, to);
  }
  return leaders.map((_, vertex) => leaderOf(vertex));
}

/** A cell's number along one axis. Cells are centred on zero, since so many coordinates are. */
function cellOf(coordinate: number, width: number): number {
  const cell = Math.round(coordinate / width);
  if (Math.abs(cell) < 1 / Number.EPSILON) return cell;
  // Only equal numbers weld at this width, which is 0 for a cloud of points. So each is a cell, and −0 is 0.
  double[0] = coordinate + 0;
  return hash(words[0], words[1], 0);
}

function weldTolerance({ positions, indices }: Triangles): number {
  let size = 0;
  let edges = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    size = Math.max(size, gap(positions, indices[corner], indices[0]));
    edges += gap(positions, indices[corner], indices[nextCorner(corner)]);
  }
  return Math.min(1e-6 * size, (1e-3 * edges) / indices.length) || 0;
}

/** The place in `indices` of the next corner round the same triangle. */
export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/** The greatest difference between two vertices along an axis. */
function gap(positions: ArrayLike<number>, a: number, b: number): number {
  return Math.max(
    Math.abs(positions[a * 3] - positions[b * 3]),
    Math.abs(positions[a * 3 + 1] - positions[b * 3 + 1]),
    Math.abs(positions[a * 3 + 2] - positions[b * 3 + 2]),
  );
}

function hash(x: number, y: number, z: number): number {
  const mixed = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 4;
}
