import { box3, cameras, mat4, plane3, sphere3, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { affine, heading, holds, scaled, unit, vector } from './samples.js';

test('the plane of three points has a unit normal from which they run counter-clockwise, in any unit', () => {
  holds(unit, (size) => {
    const points = [
      [3, 0, 0],
      [0, 3, 0],
      [0, 0, 3],
    ].map((p) => scaled(p, size));
    const plane = plane3.fromPoints(points);
    expectClose([...plane.slice(0, 3), plane[3] / size], scaled([1, 1, 1, -3], 1 / Math.sqrt(3)));
    expect(plane3.fromPoints(...points)).toEqual(plane);
  });
});

test('the plane of a warped polygon passes through its mean', () => {
  expectClose(
    plane3.fromPoints([
      [0, 0, 0],
      [1, 0, 0.2],
      [1, 1, 0],
      [0, 1, 0.2],
    ]),
    [0, 0, 1, -0.1],
  );
});

test('what makes no plane throws, and leaves out alone', () => {
  const out = [1, 2, 3, 4];
  expect(() => plane3.fromPoints([], out)).toThrow(/plane3.fromPoints: points/);
  expect(() => plane3.fromPoints([0.1, 0.2, 0.3], [0.2, 0.4, 0.6], [0.3, 0.6, 0.9], out)).toThrow(RangeError);
  expect(() => plane3.fromPointNormal([1, 2, 3], [0, 0, 0], out)).toThrow(/normal is zero/);
  expect(() => plane3.transform(mat4.scaling([1, 0, 1]), [1, 0, 0, 0], out)).toThrow(/plane3.transform: m is singular/);
  expect(out).toEqual([1, 2, 3, 4]);
});

test('distances and closest points hold for a normal of any length', () => {
  holds(unit, (size) => {
    const plane = scaled([0, 3, 4, -10], size);
    expectClose(plane3.normalize(plane), [0, 0.6, 0.8, -2]);
    expectClose(plane3.signedDistance(plane, [7, 0, 0]), -2);
    expectClose(plane3.signedDistance(plane3.negate(plane), [7, 0, 0]), 2);
    expectClose(plane3.distanceToPoint(plane, [7, 0, 0]), 2);
    expectClose(plane3.closestPoint([7, 0, 0], plane), [7, 1.2, 1.6]);
  });
});

test('a plane at infinity is infinitely far, and stays so', () => {
  expect(plane3.signedDistance([0, 0, 0, 1], [1, 2, 3])).toBe(Infinity);
  expect(plane3.transform(mat4.translation([1, 2, 3]), [0, 0, 0, 5])).toEqual([0, 0, 0, 1]);
});

test('transform keeps points on the plane and on their sides, under shear and mirrors, with a unit normal', () => {
  holds(affine, vector(), heading, (m, point, normal) => {
    const plane = plane3.transform(m, plane3.fromPointNormal(point, normal));
    const heightOf = (p) => plane3.signedDistance(plane, mat4.transformPoint(m, p));
    expectClose(vec3.length(plane), 1);
    expectClose(heightOf(vec3.add(point, vec3.perpendicular(normal))), 0, 1e-9);
    expect(heightOf(vec3.add(point, normal))).toBeGreaterThan(0);
  });
});

test('a lens sends its near plane to the near face of clip space', () => {
  expectClose(plane3.transform(cameras.perspective({ fovY: 1, aspect: 2, near: 3 }), [0, 0, -1, -3]), [0, 0, 1, 1]);
});

test('a plane meets the shapes that it cuts or touches, and no empty one', () => {
  const cube = { min: [0, 0, 0], max: [1, 1, 1] };
  const offsets = [-1.1, -1, 0, 2, 2.1];
  expect(offsets.map((d) => plane3.intersectsBox([1, -1, 1, -d], cube))).toEqual([false, true, true, true, false]);
  expect(plane3.intersectsSphere([0, 2, 0, -6], { center: [5, 0, 0], radius: 3 })).toBe(true);
  expect(plane3.intersectsSphere([0, 2, 0, -6], { center: [5, 0, 0], radius: 2.9 })).toBe(false);
  expect(plane3.intersectsBox([0, 1, 0, 0], box3.empty())).toBe(false);
  expect(plane3.intersectsSphere([0, 1, 0, 0], sphere3.empty())).toBe(false);
});
