import { SphereGeometry } from 'three';
import { mat4 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { vi } from 'vitest';
import { meshKernels } from '../../src/wasm/modules/mesh.js';

export { seededRandom } from '../../bench/harness.js';

/** The unit cube from the origin, on eight vertices, facing out. */
export const cube = {
  positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1],
  indices: [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5],
};

export const meshOf = (geometry) => ({ positions: geometry.attributes.position.array, indices: geometry.index?.array });

/** A unit sphere that is closed to the last bit: its seam and poles are rounded together. */
export function ball(segments = 16) {
  const { positions, indices } = meshOf(new SphereGeometry(1, segments, segments));
  return { positions: Array.from(positions, (value) => Math.round(value * 1e6) / 1e6), indices };
}

/** The mesh scaled, then moved. */
export function placed(mesh, scale, offset = [0, 0, 0], Type = Float64Array) {
  return { ...mesh, positions: Type.from(mesh.positions, (value, index) => value * scale + offset[index % 3]) };
}

export function transformed(mesh, m, Type = Float64Array) {
  const vertices = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => vertexOf(mesh, vertex));
  return { ...mesh, positions: Type.from(vertices.flatMap((vertex) => mat4.transformPoint(m, vertex))) };
}

/** A square of cubes whose tops are at y = 0, so that its inner edges have walls beneath them. */
export function floorOfTiles(side) {
  const tile = (index) => placed(cube, 1, [index % side, -1, Math.floor(index / side)]);
  return joined(...Array.from({ length: side * side }, (_, index) => tile(index)));
}

export const vertexOf = ({ positions }, vertex) => [0, 1, 2].map((axis) => positions[vertex * 3 + axis]);

export const triangleCount = ({ positions, indices }) => (indices ? indices.length / 3 : positions.length / 9);

export const cornersOf = (mesh, triangle) =>
  [0, 1, 2].map((corner) => vertexOf(mesh, mesh.indices?.[triangle * 3 + corner] ?? triangle * 3 + corner));

/** The same triangles, with vertices of their own and no indices. */
export const unindexed = (mesh) => ({
  positions: mesh.indices ? Array.from(mesh.indices).flatMap((vertex) => vertexOf(mesh, vertex)) : [...mesh.positions],
});

export const joined = (...meshes) => ({ positions: meshes.flatMap((mesh) => unindexed(mesh).positions) });

export const reversed = (mesh) => ({ ...mesh, indices: Array.from(mesh.indices).reverse() });

export const randomVector = (random, size = 1) => [0, 1, 2].map(() => (random() * 2 - 1) * size);

/** Triangles of all sizes that cross one another, within about 1 of the origin. */
export function soup(random, count) {
  const triangle = () => {
    const center = randomVector(random);
    const size = random() ** 3;
    return [0, 1, 2].flatMap(() => randomVector(random, size).map((value, axis) => value + center[axis]));
  };
  return { positions: Array.from({ length: count }, triangle).flat() };
}

export const rayTo = (origin, target) => ({ origin, direction: target.map((value, axis) => value - origin[axis]) });

/** A way to build a `Bvh` on each backend. A tree keeps the kernels that it was built with. */
export const backends = [
  ['SIMD', (mesh) => new Bvh(mesh)],
  [
    'the twins',
    (mesh) => {
      const spy = vi.spyOn(meshKernels, 'on').mockImplementation((memory) => meshKernels.twinsOn(memory));
      try {
        return new Bvh(mesh);
      } finally {
        spy.mockRestore();
      }
    },
  ],
];
