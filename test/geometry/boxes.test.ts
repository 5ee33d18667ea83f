import fc from 'fast-check';
import { box3, cameras, mat4, ray3, sphere3 } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { affine, holds, vector } from './samples.js';

const cube = { min: [0, 0, 0], max: [1, 1, 1] };
const everything = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };
const anyBox = fc.array(vector(), { minLength: 1, maxLength: 4 }).map((points) => box3.fromPoints(points));

test('no points give a box with min at +∞ and max at −∞', () => {
  expect(box3.fromPoints([])).toEqual({ min: everything.max, max: everything.min });
  expect(box3.isEmpty(box3.fromPoints([[1, 2, 3]]))).toBe(false);
});

test.each([box3.empty(), { min: [0, 0.6, 0], max: [1, 0.4, 1] }])(
  'an empty box stays empty and meets nothing',
  (none) => {
    expect(box3.transform(mat4.rotationX(1), none)).toEqual(box3.empty());
    expect(box3.expand(none, 5)).toEqual(box3.empty());
    expect(box3.intersection(none, everything)).toEqual(box3.empty());
    expect(box3.union(none, { min: [5, 5, 5], max: [6, 6, 6] })).toEqual({ min: [5, 5, 5], max: [6, 6, 6] });
    expect(box3.addPoint(none, [5, 5, 5])).toEqual({ min: [5, 5, 5], max: [5, 5, 5] });
    expect(box3.equals(none, box3.empty())).toBe(true);
    expect(box3.equals(none, cube)).toBe(false);
    expect([box3.center(none), box3.size(none), box3.corners(none)]).toEqual([[0, 0, 0], [0, 0, 0], []]);
    expect(box3.intersectsBox(none, everything) || box3.intersectsBox(everything, none)).toBe(false);
    expect(box3.intersectsSphere(none, { center: [0, 0, 0], radius: Infinity })).toBe(false);
    expect(box3.containsPoint(none, [0.5, 0.5, 0.5])).toBe(false);
    expect(box3.containsBox(cube, none)).toBe(true);
    expect(box3.distanceToPoint(none, [0, 0, 0])).toBe(Infinity);
    expect(box3.closestPoint([0, 0, 0], none)).toBeNull();
    expect(ray3.intersectBox({ origin: [0.5, -1, 0.5], direction: [0, 1, 0] }, none)).toBeNull();
    expect(sphere3.fromBox(none).radius).toBe(-1);
  },
);

test('transform gives the box of the eight moved corners, to the last bit', () => {
  holds(affine, anyBox, (m, box) => {
    const moved = box3.corners(box).map((corner) => mat4.transformPoint(m, corner));
    expectClose(box3.transform(m, box), box3.fromPoints(moved), 0);
  });
});

test('an endless box transforms without NaN', () => {
  const floor = { min: [-Infinity, 0, -Infinity], max: [Infinity, 1, Infinity] };
  expect(box3.transform(mat4.translation([1, 2, 3]), floor).max).toEqual([Infinity, 3, Infinity]);
  expect(box3.center(floor)).toEqual([0, 0.5, 0]);
});

test('a lens gives the box of the picture, or all of space for a box that reaches the eye', () => {
  const lens = cameras.perspective({ fovY: Math.PI / 2, aspect: 1, near: 1, clipSpace: 'webgpu' });
  expectClose(box3.transform(lens, { min: [1, -1, -4], max: [2, 1, -2] }), {
    min: [0.25, -0.5, 0.5],
    max: [1, 0.5, 0.75],
  });
  expect(box3.transform(lens, { min: [1, -1, -4], max: [2, 1, 2] })).toEqual(everything);
});

test('a union holds both boxes, and an intersection holds what both hold', () => {
  holds(anyBox, anyBox, vector(4), (a, b, point) => {
    expect(box3.union(a, b)).toEqual(box3.fromPoints([a.min, a.max, b.min, b.max]));
    expect(box3.containsBox(box3.union(a, b), b)).toBe(true);
    const shared = box3.intersection(a, b);
    expect(box3.intersectsBox(a, b)).toBe(!box3.isEmpty(shared));
    expect(box3.containsPoint(shared, point)).toBe(box3.containsPoint(a, point) && box3.containsPoint(b, point));
  });
});

test('touching counts, and distances are to the solid box', () => {
  expect(box3.intersectsBox(cube, { min: [1, 1, 1], max: [2, 2, 2] })).toBe(true);
  expect(box3.containsBox(cube, { min: [0, 0, 0], max: [1, 1, 1.1] })).toBe(false);
  expect(box3.closestPoint([4, -4, 0.5], cube)).toEqual([1, 0, 0.5]);
  expect(box3.distanceToPoint(cube, [4, -4, 0.5])).toBe(5);
  expect(box3.distanceToPoint(cube, [0.5, 0.5, 0.5])).toBe(0);
  expect(box3.intersectsSphere(cube, { center: [4, -4, 0.5], radius: 5 })).toBe(true);
  expect(box3.intersectsSphere(cube, { center: [4, -4, 0.5], radius: 4.9 })).toBe(false);
});

test('expand moves every face, and may shrink a box to nothing', () => {
  expect(box3.expand(cube, 1)).toEqual(box3.fromSphere({ center: [0.5, 0.5, 0.5], radius: 1.5 }));
  expect(box3.size(box3.expand(cube, -0.25))).toEqual([0.5, 0.5, 0.5]);
  expect(box3.expand(cube, -0.6)).toEqual(box3.empty());
});

test('out may hold the arrays of the points, in either order', () => {
  const [p, q] = [
    [5, 0, 2],
    [1, 3, 2],
  ];
  expect(box3.fromPoints([p, q], { min: p, max: q })).toEqual({ min: [1, 0, 2], max: [5, 3, 2] });
  expect(box3.copy({ min: p, max: q }, { min: q, max: p })).toEqual({ min: [1, 0, 2], max: [5, 3, 2] });
});

test('a box is stored as min, then max', () => {
  expect(box3.store({ min: [1, 2, 3], max: [4, 5, 6] }, [0], 1)).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(box3.load(Float32Array.of(0, 0, 0, 0, 1, 1, 1), 1)).toEqual(cube);
  expect(() => box3.store(cube, new Float32Array(5))).toThrow(/box3.store/);
});
