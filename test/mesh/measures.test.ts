import fc from 'fast-check';
import * as three from 'three';
import { mat4, quat } from 'trihedron';
import { area, centroid, isClosed, volume } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { cube, joined, meshOf, placed, reversed, unindexed, vertexOf } from './shapes.js';

const lidless = { ...cube, indices: [...cube.indices.slice(0, 6), ...cube.indices.slice(12)] };
const tetrahedron = { positions: [0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 8], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };

describe('what tutorials get wrong', () => {
  test('an area is half a cross product, not half of one side times another', () => {
    // The sides from the first corner are 4 and 5, but the height is 3.
    expect(area({ positions: [0, 0, 0, 4, 0, 0, 4, 3, 0] })).toBe(6);
  });

  test('the tetrahedra of a volume are signed, so a hole or a hollow is taken away', () => {
    expect(volume(joined(placed(cube, 3), reversed(placed(cube, 1, [1, 1, 1]))))).toBe(26);
    // A ring of four square sections: each is a prism of section 2·r² whose mean length is a side of the square ring.
    const ring = meshOf(new three.TorusGeometry(5, 1, 4, 4));
    expectClose(volume(ring), 4 * 2 * 5 * Math.SQRT2 * Math.SQRT1_2, 1e-5);
  });

  test('the volume of an open mesh means nothing: it changes with the order of the triangles', () => {
    const rolled = {
      ...cube,
      indices: [...lidless.indices.slice(-2), lidless.indices.at(-3), ...lidless.indices.slice(0, -3)],
    };
    expect(isClosed(lidless)).toBe(false);
    expect(volume(rolled)).not.toBeCloseTo(volume(lidless));
  });
});

describe('area, volume and centroid', () => {
  test('are those of a tetrahedron, whose volume turns with its winding', () => {
    expectClose(area(tetrahedron), 6 + 12 + 16 + Math.hypot(6, 12, 16));
    expect(volume(tetrahedron)).toBe(16);
    expect(volume(reversed(tetrahedron))).toBe(-16);
    expectClose(centroid(tetrahedron), [0.75, 1, 2]);
    expectClose(centroid(reversed(tetrahedron)), [0.75, 1, 2]);
  });

  test('follow a similarity', () => {
    const number = fc.double({ min: -3, max: 3, noNaN: true });
    const vector = fc.tuple(number, number, number);
    fc.assert(
      fc.property(vector, vector, fc.integer({ min: -30, max: 30 }), (turn, offset, power) => {
        const size = 10 ** power;
        const translation = offset.map((value) => value * size);
        const m = mat4.compose({ translation, rotation: quat.fromRotationVector(turn), scale: [size, size, size] });
        const positions = [0, 1, 2, 3].flatMap((vertex) => mat4.transformPoint(m, vertexOf(tetrahedron, vertex)));
        const mesh = { ...tetrahedron, positions };
        expectClose(area(mesh) / size ** 2, area(tetrahedron));
        expectClose(volume(mesh) / size ** 3, 16);
        expectClose(centroid(mesh), mat4.transformPoint(m, [0.75, 1, 2]), 1e-12 * size);
      }),
    );
  });

  test.each([
    [1e7, Float32Array],
    [1e15, Float64Array],
  ])('hold at %d from the origin', (offset, Type) => {
    const mesh = placed(cube, 2, [offset, -offset, offset], Type);
    expect([area(mesh), volume(mesh), isClosed(mesh)]).toEqual([24, 8, true]);
    expect(centroid(mesh)).toEqual([offset + 1, 1 - offset, offset + 1]);
  });

  test('hold for two solids that are far apart', () => {
    const pair = joined(cube, placed(cube, 2, [9e8, 0, 0]));
    expect(volume(pair)).toBe(9);
    expectClose(centroid(pair), [(0.5 + 8 * (9e8 + 1)) / 9, 8.5 / 9, 8.5 / 9], 1e-6);
    const hollow = joined(placed(cube, 3, [0, 7e8, 0]), reversed(placed(cube, 1, [0.5, 7e8 + 1, 1])), cube);
    expectClose(
      centroid(hollow),
      [(27 * 1.5 - 1 + 0.5) / 27, (26 * (7e8 + 1.5) + 0.5) / 27, (26 * 1.5 + 0.5) / 27],
      1e-6,
    );
  });

  test('the centroid falls back on the surface, the corners, then the origin', () => {
    expectClose(centroid(lidless), [0.5, 0.5, 0.4]);
    const sheet = { positions: [0.1, 0, 0, 3, 0.7, 0, 0, 3, 0.3, 2.9, 3.7, 0.3], indices: [0, 1, 2, 1, 3, 2] };
    expectClose(centroid(joined(sheet, reversed(sheet))), [1.5, 1.85, 0.15]);
    expectClose(centroid({ positions: [0, 0, 0, 1, 1, 1, 5, 5, 5] }), [2, 2, 2]);
    const out = [1, 1, 1];
    expect(centroid({ positions: [] }, out)).toBe(out);
    expect(out).toEqual([0, 0, 0]);
  });

  test('triangles with no area, and vertices that no triangle uses, change nothing', () => {
    const mesh = { positions: [...cube.positions, 1e20, 0, 0], indices: [0, 0, 0, 1, 7, 7, ...cube.indices] };
    expect([area(mesh), volume(mesh), isClosed(mesh), centroid(mesh)]).toEqual([6, 1, true, [0.5, 0.5, 0.5]]);
    expect([area({ positions: [] }), volume({ positions: [] })]).toEqual([0, 0]);
  });
});

describe('isClosed', () => {
  test.each(
    [
      three.BoxGeometry,
      three.SphereGeometry,
      three.CylinderGeometry,
      three.ConeGeometry,
      three.CapsuleGeometry,
      three.TorusGeometry,
      three.TorusKnotGeometry,
      three.IcosahedronGeometry,
      three.ExtrudeGeometry,
    ].map((Shape) => [Shape.name, Shape]),
  )("sees across the split vertices of three.js's %s, and sees one triangle missing, at any scale", (_, Shape) => {
    const shape = meshOf(new Shape());
    for (const scale of [1e-20, 1, 1e20]) {
      const { positions } = shape.indices ? unindexed(placed(shape, scale)) : placed(shape, scale);
      expect(isClosed(placed(shape, scale))).toBe(true);
      const middle = 9 * Math.floor(positions.length / 18);
      expect(isClosed({ positions: [...positions.slice(0, middle), ...positions.slice(middle + 9)] })).toBe(false);
    }
  });

  test('is false for a triangle that is turned or doubled, and for a crack', () => {
    expect(isClosed({ ...cube, indices: [0, 1, 2, ...cube.indices.slice(3)] })).toBe(false);
    expect(isClosed({ ...cube, indices: [0, 2, 1, ...cube.indices] })).toBe(false);
    const cracked = unindexed(cube);
    cracked.positions[0] += 1e-4;
    expect(isClosed(cracked)).toBe(false);
  });

  test('is true for solids that share an edge, for −0 against 0, and for nothing', () => {
    expect(isClosed(joined(cube, placed(cube, 1, [1, 1, 0])))).toBe(true);
    expect(isClosed({ positions: unindexed(cube).positions.map((value, at) => value || (at % 2 ? -0 : 0)) })).toBe(
      true,
    );
    expect(isClosed({ positions: [] })).toBe(true);
  });

  test('sees a small open box far from a closed one', () => {
    expect(isClosed(joined(cube, placed(lidless, 1, [1e9, 0, 0])))).toBe(false);
  });

  test('joins a seam wherever it lies', () => {
    fc.assert(
      fc.property(fc.double({ min: 0, max: 1e-4, noNaN: true }), fc.nat(), (offset, seed) => {
        const { positions } = unindexed(cube);
        return isClosed({ positions: positions.map((value, at) => value + offset + 4e-7 * Math.sin(seed + at)) });
      }),
      { numRuns: 400 },
    );
  });
});
