import { Box3, Triangle, Vector3 } from 'three';
import { box3, capsule3, sphere3, vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { expectOverlap, moved, randomShape } from './prism.js';
import { backends, ball, cornersOf, cube, placed, randomVector, seededRandom, soup, triangleCount } from './shapes.js';

const plate = { positions: [0, 0, 0, 0, 0, 8, 8, 0, 0] };
const numbers = (hits) => hits.map(({ triangle }) => triangle).sort((a, b) => a - b);

test.each([
  ['near the origin', 1, [0, 0, 0], Float32Array, 1e-13],
  ['in millionths', 1e-6, [0, 0, 0], Float64Array, 1e-19],
  ['far from the origin', 1, [6e6, -2e5, 1e7], Float64Array, 2e-8],
])('spheres and capsules touch the triangles that brute force finds, %s', (_, unit, offset, Type, tolerance) => {
  const random = seededRandom(21);
  const mesh = placed(soup(random, 150), unit, offset, Type);
  const [tree, twin] = backends.map(([, build]) => build(mesh));
  let count = 0;
  for (let trial = 0; trial < 60; trial++) {
    const shape = randomShape(random, vec3.add(offset, randomVector(random, unit)), 0.6 * unit);
    const hits = tree.overlap(shape);
    expectOverlap(hits, mesh, shape, tolerance);
    expect(twin.overlap(shape)).toEqual(hits);
    count += hits.length;
  }
  expect(count).toBeGreaterThan(60);
});

test('a box touches the triangles that three.js says, and is parted from each by its depth and no less', () => {
  const random = seededRandom(22);
  const mesh = soup(random, 100);
  const [tree, twin] = backends.map(([, build]) => build(mesh));
  const vectors = (points) => points.map((point) => new Vector3(...point));
  const meets = ({ min, max }, triangle) =>
    new Box3(...vectors([min, max])).intersectsTriangle(new Triangle(...vectors(cornersOf(mesh, triangle))));
  for (let trial = 0; trial < 60; trial++) {
    const corner = randomVector(random);
    const box = box3.fromPoints([corner, vec3.add(corner, randomVector(random, trial % 2 ? 1 : 0.2))]);
    const hits = tree.overlap(box);
    expect(twin.overlap(box)).toEqual(hits);
    expect(numbers(hits)).toEqual([...Array(100).keys()].filter((triangle) => meets(box, triangle)));
    for (const { point, normal, depth, triangle } of hits) {
      expect(box3.distanceToPoint(box, point)).toBeLessThan(1e-13);
      expect(meets(moved(box, normal, depth + 1e-9), triangle)).toBe(false);
      const direction = vec3.normalize(vec3.add(normal, randomVector(random)));
      expect(meets(moved(box, direction, depth - 1e-9), triangle)).toBe(true);
    }
  }
});

describe.each(backends)('overlaps on %s', (_, build) => {
  test('give the point, the way out and the depth', () => {
    const tree = build(plate);
    const hit = { distance: 0, point: [2, 0, 2], normal: [0, -1, 0], triangle: 0, barycentric: [0.5, 0.25, 0.25] };
    expect(tree.overlap({ center: [2, -0.75, 2], radius: 1 })).toEqual([{ ...hit, depth: 0.25 }]);
    expect(tree.overlap({ start: [2, 0.5, 2], end: [2, -3.5, 2], radius: 0.25 })).toEqual([{ ...hit, depth: 0.75 }]);
    expect(tree.overlap({ min: [1, -2, 1], max: [3, 0.5, 3] })).toMatchObject([{ normal: [0, -1, 0], depth: 0.5 }]);
  });

  test('count a touch, with a size of zero too, and nothing short of one', () => {
    const tree = build(plate);
    for (const shape of [
      { center: [2, 1, 2], radius: 1 },
      { center: [2, 0, 2], radius: 0 },
      { start: [2, 0, 2], end: [2, 3, 2], radius: 0 },
      { start: [2, 1, 2], end: [2, 1, 2], radius: 1 },
      { min: [2, 0, 2], max: [2, 0, 2] },
      { min: [-Infinity, 0, -Infinity], max: [Infinity, Infinity, Infinity] },
    ]) {
      expect(tree.overlap(shape)).toMatchObject([{ depth: 0, normal: [0, 1, 0] }]);
      expect(tree.overlap(moved(shape, [0, 1e-12, 0]))).toEqual([]);
    }
  });

  test('find nothing for an empty shape, or one wholly inside', () => {
    for (const shape of [sphere3.empty(), capsule3.empty(), box3.empty(), { center: [0.5, 0.5, 0.5], radius: 0.4 }]) {
      expect(build(cube).overlap(shape)).toEqual([]);
    }
    expect(build({ positions: [] }).overlap({ center: [0, 0, 0], radius: 1e30 })).toEqual([]);
  });

  test('take a triangle with no area for its edges', () => {
    const tree = build({ positions: [0, 0, 0, 2, 0, 0, 4, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0] });
    for (const shape of [
      { center: [1, 0, 0], radius: 1 },
      { start: [-1, 0, 0], end: [5, 0, 0], radius: 1 },
    ]) {
      expect(tree.overlap(shape).map(({ depth, normal }) => [depth, normal[0], vec3.length(normal)])).toEqual([
        [1, 0, 1],
        [1, 0, 1],
      ]);
    }
    expect(numbers(tree.overlap({ min: [2, -1, -1], max: [3, 1, 1] }))).toEqual([0]);
  });

  test('keep to the faces that are asked for', () => {
    const below = { center: [2, -0.5, 2], radius: 1 };
    expect(['both', 'front', 'back'].map((faces) => build(plate).overlap(below, { faces }).length)).toEqual([1, 0, 1]);
  });

  test('hold every triangle of a large mesh, equal depths by their numbers', () => {
    const mesh = ball(24);
    const hits = build(mesh).overlap({ center: [0, 0, 0], radius: 2 });
    expect(hits.length).toBe(triangleCount(mesh));
    expect(hits).toEqual(hits.toSorted((a, b) => b.depth - a.depth || a.triangle - b.triangle));
  });

  test('every hit of a ray is the one that its triangle gives alone, nearest first', () => {
    const random = seededRandom(23);
    const mesh = soup(random, 60);
    const tree = build(mesh);
    const alone = [...Array(60).keys()].map((triangle) => new Bvh({ positions: cornersOf(mesh, triangle).flat() }));
    for (let trial = 0; trial < 60; trial++) {
      const origin = randomVector(random, 2);
      const ray = {
        origin,
        direction: vec3.subtract(cornersOf(mesh, trial)[0], vec3.add(origin, randomVector(random, 0.05))),
      };
      const options = trial % 2 ? { near: 0.5, far: 2.5, faces: 'back' } : undefined;
      const hits = alone.flatMap((one, triangle) =>
        [one.raycast(ray, options) ?? []].flat().map((hit) => ({ ...hit, triangle })),
      );
      expect(tree.raycastAll(ray, options)).toEqual(hits.sort((a, b) => a.distance - b.distance));
    }
    const stack = { positions: Array.from({ length: 700 }, (_, y) => [0, -y, 0, 0, -y, 1, 1, -y, 0]).flat() };
    const distances = build(stack)
      .raycastAll({ origin: [0.25, 0, 0.25], direction: [0, -3, 0] })
      .map((hit) => hit.distance);
    expect(distances.map(Math.round)).toEqual([...Array(700).keys()]);
  });
});

test.each([
  [undefined, 'wrong-type', /the shape must be/],
  [{ radius: 1 }, 'wrong-type', /the shape must be/],
  [{ center: [0, Number.NaN, 0], radius: 1 }, 'not-finite', /the sphere's center is \[0, NaN, 0\]/],
  [{ center: { x: 0, y: 0, z: 0 }, radius: 1 }, 'wrong-type', /the sphere's center is not an array/],
  [{ center: [0, 0, 0] }, 'wrong-type', /the radius is undefined/],
  [{ center: [0, 0, 0], radius: Infinity }, 'not-finite', /the radius is Infinity/],
  [{ start: [0, 0, 0], end: [0, 0], radius: 1 }, 'wrong-length', /the capsule's end is \[0, 0\]/],
  [{ start: [1e40, 0, 0], end: [0, 0, 0], radius: 1 }, 'out-of-range', /the capsule's start/],
])('the shape %j is refused', (shape, code, reason) => {
  const tree = new Bvh(cube);
  const error = (caller) => expect.objectContaining({ code, caller, reason: expect.stringMatching(reason) });
  expect(() => tree.overlap(shape)).toThrow(error('Bvh.overlap'));
  expect(() => tree.sweep(shape, [0, 0, 0])).toThrow(error('Bvh.sweep'));
});

test('a bad box, displacement or option is refused, and so is a disposed tree', () => {
  const tree = new Bvh(cube);
  const sphere = { center: [0, 0, 0], radius: 1 };
  const error = (code) => expect.objectContaining({ code });
  expect(() => tree.overlap({ min: [0, 0, 0], max: [1, Number.NaN, 1] })).toThrow(error('not-finite'));
  expect(() => tree.sweep({ min: [0, 0, 0], max: [1, 1, 1] }, [1, 0, 0])).toThrow(error('wrong-type'));
  expect(() => tree.sweep(sphere, [Infinity, 0, 0])).toThrow(error('not-finite'));
  expect(() => tree.overlap(sphere, { faces: 'top' })).toThrow(error('unknown-name'));
  tree.dispose();
  for (const method of ['sweep', 'overlap', 'raycastAll'])
    expect(() => tree[method](sphere)).toThrow(error('disposed'));
});
