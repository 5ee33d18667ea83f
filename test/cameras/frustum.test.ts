import fc from 'fast-check';
import { box3, cameras, frustum3, plane3, sphere3, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { between, heading, holds, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { anyCamera, anyLens, spot } from './samples.js';

const square = frustum3.fromMat4(cameras.perspective({ fovY: Math.PI / 2, aspect: 1, near: 1 }));
const cornersAt = (worldPoint, distance) => [0, 1, 2, 3].map((n) => worldPoint(n & 1, 1 - (n >> 1), distance));

test('the planes are left, right, bottom, top, near and far, of unit normals that face inward, with every lens', () => {
  holds(anyCamera(), spot, ({ toClip, options, worldPoint, near, far }, [u, v, distance]) => {
    const frustum = frustum3.fromMat4(toClip, options);
    const outside = [
      [-0.01, v, distance],
      [1.01, v, distance],
      [u, 1.01, distance],
      [u, -0.01, distance],
      [u, v, near - 0.001],
      [u, v, far + 0.01],
    ];
    expect(frustum3.containsPoint(frustum, worldPoint(u, v, distance))).toBe(true);
    for (const [side, place] of outside.entries()) {
      if (place[2] === Infinity) return void expect(frustum[side]).toEqual([0, 0, 0, 1]);
      expectClose(vec3.length(frustum[side]), 1);
      expect(frustum.map((plane) => plane3.signedDistance(plane, worldPoint(...place)) < 0)).toEqual(
        outside.map((_, n) => n === side),
      );
      expect(frustum3.containsPoint(frustum, worldPoint(...place))).toBe(false);
    }
  });
});

test('a shape that holds a point in view is never culled, far from the origin too', () => {
  const camera = fc.oneof(anyCamera(), anyCamera(1e7));
  holds(
    camera,
    spot,
    heading,
    between(0, 100),
    vector(100),
    ({ toClip, options, worldPoint }, place, way, radius, offset) => {
      const frustum = frustum3.fromMat4(toClip, options);
      const point = worldPoint(...place);
      expect(
        frustum3.intersectsSphere(frustum, { center: vec3.addScaled(point, vec3.normalize(way), radius), radius }),
      ).toBe(true);
      expect(frustum3.intersectsBox(frustum, box3.fromPoints([point, vec3.add(point, offset)]))).toBe(true);
    },
  );
});

test('a shape that only touches a side or the near plane is kept, whichever way rounding goes', () => {
  holds(anyLens, spot, ({ lens, options, eyePoint, near }, [u, v, distance]) => {
    const frustum = frustum3.fromMat4(lens, options);
    // A matrix holds an orthographic near plane only to the rounding of `far`, so take the plane that it does hold.
    const onNear = plane3.closestPoint(eyePoint(u, v, near), frustum[4]);
    for (const point of [eyePoint(0, v, distance), eyePoint(u, 1, distance), onNear]) {
      expect(frustum3.containsPoint(frustum, point)).toBe(true);
      expect(frustum3.intersectsSphere(frustum, { center: point, radius: 0 })).toBe(true);
      expect(frustum3.intersectsBox(frustum, { min: point, max: point })).toBe(true);
    }
  });
});

test('a shape wholly past one plane is culled, as is an empty one', () => {
  expect(frustum3.intersectsSphere(square, { center: [12, 0, -10], radius: 1.42 })).toBe(true);
  expect(frustum3.intersectsSphere(square, { center: [12, 0, -10], radius: 1.41 })).toBe(false);
  expect(frustum3.intersectsBox(square, { min: [10.1, 0, -10], max: [20, 1, -5] })).toBe(false);
  expect(frustum3.intersectsSphere(square, { ...sphere3.empty(), center: [0, 0, -50] })).toBe(false);
  expect(frustum3.intersectsBox(square, box3.empty())).toBe(false);
});

test('a box with no corner in view, even an endless one, is kept', () => {
  expect(frustum3.intersectsBox(square, { min: [-100, -1, -11], max: [100, 1, -10] })).toBe(true);
  expect(frustum3.intersectsBox(square, { min: [-Infinity, -2, -Infinity], max: [Infinity, -1, Infinity] })).toBe(true);
});

test('corners are those of the picture at near and far, and an infinite far plane needs far', () => {
  holds(anyCamera(), ({ toClip, options, worldPoint, near, far }) => {
    const find = () => frustum3.corners(frustum3.fromMat4(toClip, options));
    if (far === Infinity) expect(find).toThrow('frustum3.corners: far is undefined, but must be given');
    else expectClose(find(), [...cornersAt(worldPoint, near), ...cornersAt(worldPoint, far)], 1e-7);
  });
});

test('a slice is measured from the eye, or from an orthographic near plane', () => {
  holds(anyCamera(), ({ toClip, options, worldPoint, flat, near }) => {
    const start = flat ? near : 0;
    const slice = frustum3.corners(frustum3.fromMat4(toClip, options), { near: 3, far: 15 });
    expectClose(slice, [...cornersAt(worldPoint, start + 3), ...cornersAt(worldPoint, start + 15)], 1e-9);
  });
});

test('a frustum is stored plane by plane', () => {
  expect(frustum3.store(square, [])).toEqual(square.flat());
  expect(frustum3.load([9, ...square.flat()], 1)).toEqual(square);
});
