import { polygon3, quat, triangle3, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { between, holds, rotation, scaled, unit, vector } from './samples.js';

const mix = (corners, weights) => corners.reduce((sum, p, index) => vec3.addScaled(sum, p, weights[index]), [0, 0, 0]);
const inLine = [0.1, 0.3, 0.7].map((t) => vec3.addScaled([1000.1, -7.3, 0.9], [0.3, 0.7, 1.1], t));

describe('triangle3', () => {
  test('the area is half the cross product, and not half of one side times another', () => {
    expect(triangle3.area([0, 0, 0], [4, 0, 0], [4, 3, 0])).toBe(6);
    expect(triangle3.area([0, 0, 0], [2, 0, 0], [10, 1, 0])).toBe(1);
  });

  test('the normal and the area follow a turn, in any unit', () => {
    holds(rotation, unit, (q, size) => {
      const [a, b, c] = [
        [1, 1, 1],
        [5, 1, 1],
        [2, 4, 1],
      ].map((p) => scaled(quat.rotate(q, p), size));
      expectClose(triangle3.normal(a, b, c), quat.rotate(q, [0, 0, 1]));
      expectClose(triangle3.area(a, b, c) / size ** 2, 6);
    });
  });

  test('barycentric gives back the weights of a point, above the plane too, in any unit', () => {
    holds(rotation, unit, vector(2), (q, size, [v, w, height]) => {
      const corners = [
        [1, 1, 1],
        [5, 1, 1],
        [2, 4, 1],
      ];
      const point = vec3.add(mix(corners, [1 - v - w, v, w]), [0, 0, height]);
      const placed = [point, ...corners].map((p) => scaled(quat.rotate(q, p), size));
      expectClose(triangle3.barycentric(...placed), [1 - v - w, v, w]);
    });
  });

  test('a flat triangle has no weights and a zero normal, but still has a closest point', () => {
    const out = [7, 7, 7];
    expect(triangle3.barycentric([0, 0, 0], ...inLine, out)).toBeNull();
    expect(out).toEqual([7, 7, 7]);
    expect(triangle3.normal(...inLine)).toEqual([0, 0, 0]);
    expect(triangle3.closestPoint([3, 5, 0], [0, 0, 0], [1, 0, 0], [4, 0, 0])).toEqual([3, 0, 0]);
    expect(triangle3.closestPoint([3, 5, 0], [1, 2, 3], [1, 2, 3], [1, 2, 3])).toEqual([1, 2, 3]);
  });

  test('a sliver that is exact is not flat', () => {
    expectClose(triangle3.barycentric([0.25, 5e-21, 0], [0, 0, 0], [1, 0, 0], [0, 1e-20, 0]), [0.25, 0.25, 0.5]);
  });

  test('no corner lies toward the point from its closest point, which is in the triangle', () => {
    holds(vector(), vector(), vector(), vector(), (point, a, b, c) => {
      const closest = triangle3.closestPoint(point, a, b, c);
      for (const corner of [a, b, c]) {
        expect(vec3.dot(vec3.subtract(point, closest), vec3.subtract(corner, closest))).toBeLessThan(1e-10);
      }
      const weights = triangle3.barycentric(closest, a, b, c);
      expect(Math.min(...weights)).toBeGreaterThan(-1e-10);
      expectClose(mix([a, b, c], weights), closest, 1e-10);
    });
  });

  test('the closest point is as exact from very far away', () => {
    expectClose(triangle3.closestPoint([0.25, 0.5, 1e12], [0, 0, 0], [1, 0, 0], [0, 1, 0]), [0.25, 0.5, 0]);
    expectClose(triangle3.closestPoint([-1, 0.5, 1e12], [0, 0, 0], [1, 0, 0], [0, 1, 0]), [0, 0.5, 0]);
  });
});

describe('polygon3', () => {
  const ell = [
    [0, 0, 0],
    [2, 0, 0],
    [2, 1, 0],
    [1, 1, 0],
    [1, 2, 0],
    [0, 2, 0],
  ];

  test('a concave polygon has one normal, area and winding, wherever its list starts, in any unit', () => {
    holds(rotation, unit, between(0, 5), (q, size, start) => {
      const points = ell.map((_, index) => scaled(quat.rotate(q, ell[(index + Math.round(start)) % 6]), size));
      const normal = quat.rotate(q, [0, 0, 1]);
      expectClose(polygon3.normal(points), normal);
      expectClose(polygon3.area(points) / size ** 2, 3);
      expect(polygon3.winding(points, normal)).toBe(1);
      expect(polygon3.winding(points.toReversed(), normal)).toBe(-1);
      expect(polygon3.winding(points, quat.rotate(q, [1, 0, 0]))).toBe(0);
    });
  });

  test('the area is exact at map coordinates, and with the first corner repeated', () => {
    const points = [...ell, ell[0]].map((p) => vec3.add(p, [512345.625, 5412345.375, 120]));
    expect(polygon3.area(points)).toBe(3);
  });

  test('too few corners, or corners in line, have a zero normal and no winding', () => {
    for (const points of [[], [[1, 2, 3]], inLine.slice(1), inLine]) {
      expect(polygon3.normal(points)).toEqual([0, 0, 0]);
      expect(polygon3.winding(points, [1, 2, 3])).toBe(0);
      expectClose(polygon3.area(points), 0);
    }
  });
});
