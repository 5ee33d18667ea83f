import fc from 'fast-check';
import { cameras, mat4, quat, ray3, sphere3, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { between, heading, holds, rotation, scaled, unit, vector } from './samples.js';

const ball = { center: [1, 2, 3], radius: 2 };
const anySphere = fc.record({ center: vector(), radius: between(0, 10) });

test('no points give a sphere of radius −1, which stays empty and meets nothing', () => {
  const none = sphere3.fromPoints([]);
  expect(none).toEqual({ center: [0, 0, 0], radius: -1 });
  expect(sphere3.transform(mat4.scaling([0, 0, 0]), none)).toEqual(none);
  expect([sphere3.union(none, ball), sphere3.union(ball, none)]).toEqual([ball, ball]);
  expect(sphere3.intersectsSphere(none, { center: [0, 0, 0], radius: 9 })).toBe(false);
  expect(sphere3.intersectsBox(none, { min: [-1, -1, -1], max: [1, 1, 1] })).toBe(false);
  expect(sphere3.containsPoint(none, [0, 0, 0])).toBe(false);
  expect(sphere3.distanceToPoint(none, [0, 0, 0])).toBe(Infinity);
  expect(sphere3.closestPoint([0, 0, 0], none)).toBeNull();
  expect(ray3.intersectSphere({ origin: [0, 0, 0], direction: [1, 0, 0] }, none)).toBeNull();
});

// Each has the unit sphere as its smallest.
const supports = [
  [
    [1, 0, 0],
    [-1, 0, 0],
  ],
  [
    [1, 0, 0],
    [-0.6, 0.8, 0],
    [-0.6, -0.8, 0],
  ],
  [
    [0, 0, 1],
    [0.8, 0, -0.6],
    [-0.48, 0.64, -0.6],
    [-0.48, -0.64, -0.6],
  ],
  Array.from({ length: 12 }, (_, step) => [Math.cos((step * Math.PI) / 6), Math.sin((step * Math.PI) / 6), 0]),
  Array.from({ length: 8 }, (_, bits) => [1, 2, 4].map((bit) => (bits & bit ? 1 : -1) / Math.sqrt(3))),
];

test('fromPoints finds the smallest sphere, in any unit, and holds every point', () => {
  const inner = fc.array(fc.tuple(heading, between(0, 0.999)), { maxLength: 60, size: 'max' });
  holds(fc.constantFrom(...supports), inner, rotation, vector(), unit, (support, others, q, center, size) => {
    const points = [...others.map(([way, reach]) => scaled(vec3.normalize(way), reach)), ...support, ...support];
    const placed = points.map((p) => scaled(vec3.add(quat.rotate(q, p), center), size));
    const sphere = sphere3.fromPoints(placed);
    expectClose(sphere.radius / size, 1, 1e-11);
    expectClose(scaled(sphere.center, 1 / size), center, 1e-6);
    expect(placed.every((p) => sphere3.containsPoint(sphere, p))).toBe(true);
  });
});

test('one point, or points in line, have a sphere too', () => {
  expect(
    sphere3.fromPoints([
      [1, 2, 3],
      [1, 2, 3],
    ]),
  ).toEqual({ center: [1, 2, 3], radius: 0 });
  expect(sphere3.fromPoints([2, 3, 0, 8, 5].map((x) => [x, 0, 0]))).toEqual({ center: [4, 0, 0], radius: 4 });
});

test('transform scales the radius by the largest stretch, however that is hidden between two turns', () => {
  const stretch = fc.oneof(between(-5, 5), fc.constantFrom(0, 2, -2));
  holds(rotation, fc.tuple(stretch, stretch, stretch), rotation, unit, (before, scale, after, size) => {
    const m = mat4.chain(mat4.fromQuat(before), mat4.scaling(scaled(scale, size)), mat4.fromQuat(after));
    const moved = sphere3.transform(m, ball);
    expectClose(moved.radius / size, 2 * Math.max(...scale.map(Math.abs)));
    expect(moved.center).toEqual(mat4.transformPoint(m, ball.center));
  });
});

test('a sphere seen through a lens holds the image of all its surface', () => {
  const lens = cameras.perspective({ fovY: 1, aspect: 2, near: 0.5 });
  holds(anySphere, heading, (sphere, way) => {
    const image = mat4.transformPoint(lens, vec3.addScaled(sphere.center, vec3.normalize(way), sphere.radius));
    expect(sphere3.containsPoint(sphere3.transform(lens, sphere), image)).toBe(true);
  });
});

test('a union is the smallest sphere that holds both', () => {
  holds(anySphere, anySphere, (a, b) => {
    const both = sphere3.union(a, b);
    expect(sphere3.containsSphere(both, a) && sphere3.containsSphere(both, b)).toBe(true);
    expectClose(
      both.radius,
      Math.max(a.radius, b.radius, (vec3.distance(a.center, b.center) + a.radius + b.radius) / 2),
    );
  });
});

test('touching counts, and distances are to the solid sphere', () => {
  expect(sphere3.fromBox({ min: [0, 0, 0], max: [2, 4, 4] })).toEqual({ center: [1, 2, 2], radius: 3 });
  expect(sphere3.intersectsSphere(ball, { center: [4, 6, 3], radius: 3 })).toBe(true);
  expect(sphere3.intersectsSphere(ball, { center: [4, 6, 3], radius: 2.9 })).toBe(false);
  expect(sphere3.distanceToPoint(ball, [4, 6, 3])).toBe(3);
  expect(sphere3.distanceToPoint(ball, ball.center)).toBe(0);
  expectClose(sphere3.closestPoint([4, 6, 3], ball), [2.2, 3.6, 3]);
  expect(sphere3.closestPoint(ball.center, ball)).toEqual(ball.center);
});

test('a sphere is stored as its centre, then its radius', () => {
  expect(sphere3.store(ball, [])).toEqual([1, 2, 3, 2]);
  expect(sphere3.load([0, 1, 2, 3, 2], 1)).toEqual(ball);
});
