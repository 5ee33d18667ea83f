import { Line3, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { backends, cornersOf, cube, placed, randomVector, seededRandom, soup, triangleCount } from './shapes.js';

/** Far from the origin, singles round a small triangle flat, and three.js has no answer for that. */
function closestOnEdges({ a, b, c }, from) {
  const edges = [new Line3(a, b), new Line3(b, c), new Line3(c, a)].filter((edge) => edge.distanceSq() > 0);
  const candidates = [a, ...edges.map((edge) => edge.closestPointToPoint(from, true, new Vector3()))];
  return candidates.sort((one, other) => one.distanceTo(from) - other.distanceTo(from))[0];
}

function closestWithThree(mesh, point) {
  const from = new Vector3(...point);
  let nearest = { distance: Infinity };
  for (let triangle = 0; triangle < triangleCount(mesh); triangle++) {
    const face = new Triangle(...cornersOf(mesh, triangle).map((corner) => new Vector3(...corner)));
    const found = face.getArea() > 0 ? face.closestPointToPoint(from, new Vector3()) : closestOnEdges(face, from);
    if (found.distanceTo(from) >= nearest.distance) continue;
    nearest = {
      distance: found.distanceTo(from),
      point: found.toArray(),
      normal: face.getNormal(new Vector3()).toArray(),
      triangle,
      barycentric: face.getBarycoord(found, new Vector3())?.toArray(),
    };
  }
  return nearest;
}

describe.each(backends)('closestPoint on %s', (_, build) => {
  test.each([
    [1, 0, Float32Array],
    [1e-30, 0, Float32Array],
    [1e30, 0, Float32Array],
    [1, 1000, Float32Array],
    [1, 6.4e6, Float64Array],
  ])('agrees with three.js on every triangle, at scale %d and offset %d', (scale, offset, Type) => {
    const random = seededRandom(11);
    const mesh = placed(soup(random, 200), scale, [offset, offset, offset], Type);
    const bvh = build(mesh);
    for (let trial = 0; trial < 80; trial++) {
      const point = randomVector(random, scale * 4 ** (trial % 4)).map((value) => value + offset);
      const expected = closestWithThree(mesh, point);
      const hit = bvh.closestPoint(point);
      expectClose([hit.distance, hit.point], [expected.distance, expected.point], 1e-11 * scale + 1e-15 * offset);
      expectClose([hit.triangle, hit.normal], [expected.triangle, expected.normal], 1e-9);
      if (offset === 0) expectClose(hit.barycentric, expected.barycentric, 1e-6);
      expect(bvh.closestPoint(point, { far: hit.distance })).toEqual(hit);
      expect(bvh.closestPoint(point, { far: hit.distance * (1 - 1e-15) })).toBeNull();
    }
  });

  test('finds a face from inside, an edge, a vertex, and the point itself', () => {
    const bvh = build(cube);
    expect(bvh.closestPoint([0.5, 0.25, 0.875])).toMatchObject({ distance: 0.125, point: [0.5, 0.25, 1] });
    expect(bvh.closestPoint([4, 5, 0.5])).toMatchObject({ distance: 5, point: [1, 1, 0.5] });
    expect(bvh.closestPoint([-1, -2, -2])).toMatchObject({ distance: 3, point: [0, 0, 0], triangle: 0 });
    expect(bvh.closestPoint([0.5, 0.25, 1], { far: 0 })).toMatchObject({ distance: 0, normal: [0, 0, 1] });
    expect(bvh.closestPoint([0.5, 0.5, 1e100]).distance).toBe(1e100);
  });

  test('a triangle with no area is its edges', () => {
    const bvh = build({ positions: [0, 0, 0, 1, 0, 0, 4, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9, 9] });
    expect(bvh.closestPoint([3, 2, 0])).toMatchObject({ distance: 2, point: [3, 0, 0], normal: [0, 0, 0] });
    expect(bvh.closestPoint([9, 9, 8])).toMatchObject({ distance: 1, triangle: 1, barycentric: [1, 0, 0] });
  });

  test('so is one whose area is only rounding', () => {
    const random = seededRandom(12);
    for (let trial = 0; trial < 200; trial++) {
      const along = randomVector(random);
      const at = (t) => along.map((value) => 0.1 + value * t);
      const hit = build({ positions: [...at(0), ...at(0.3), ...at(1)] }).closestPoint(at(random()));
      expect(hit.distance).toBeLessThan(1e-15);
    }
  });

  test('a bad point is named', () => {
    expect(() => build(cube).closestPoint([0, Infinity, 0])).toThrow(
      /Bvh.closestPoint: the point is \[0, Infinity, 0\]/,
    );
  });
});
