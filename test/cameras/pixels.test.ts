import { cameras, mat4, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { holds, scaled, unit } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { anyCamera, pixelOf, spot } from './samples.js';

test('project gives the pixel from the top left and the stored depth, and unproject undoes it, with every lens', () => {
  holds(anyCamera(), spot, ({ toClip, viewport, worldPoint, depthAt }, [u, v, distance]) => {
    const pixel = [...pixelOf(u, v), depthAt(distance)];
    expectClose(cameras.project(worldPoint(u, v, distance), toClip, viewport), pixel, 1e-9);
    expectClose(cameras.unproject(pixel, toClip, viewport), worldPoint(u, v, distance), 1e-9);
  });
});

test('pickRay starts on the near plane, and runs away from the eye at unit speed, with every lens', () => {
  holds(anyCamera(), spot, ({ toClip, viewport, worldPoint, near }, [u, v, distance]) => {
    const origin = worldPoint(u, v, near);
    const direction = vec3.normalize(vec3.subtract(worldPoint(u, v, distance), origin));
    expectClose(cameras.pickRay(pixelOf(u, v), toClip, viewport), { origin, direction }, 1e-10);
  });
});

test('a camera 10,000 km out keeps every digit of a ray’s direction, and its origin to a micron', () => {
  holds(
    anyCamera(1e7),
    spot,
    ({ toClip, viewport, worldPoint, eyePoint, eyeToWorld, near, depthAt }, [u, v, distance]) => {
      const { origin, direction } = cameras.pickRay(pixelOf(u, v), toClip, viewport);
      const way = vec3.normalize(vec3.subtract(eyePoint(u, v, 10), eyePoint(u, v, 5)));
      expectClose(direction, mat4.transformDirection(eyeToWorld, way), 1e-13);
      expectClose(origin, worldPoint(u, v, near), 1e-6);
      expectClose(
        cameras.unproject([...pixelOf(u, v), depthAt(distance)], toClip, viewport),
        worldPoint(u, v, distance),
        1e-5,
      );
    },
  );
});

test('pixels and rays are the same in any unit, and in a mirrored world', () => {
  holds(anyCamera(), spot, unit, ({ toClip, viewport, worldPoint, near, depthAt }, [u, v, distance], size) => {
    const m = mat4.multiply(toClip, mat4.scaling([-1 / size, -1 / size, -1 / size]));
    const point = cameras.unproject([...pixelOf(u, v), depthAt(distance)], m, viewport);
    expectClose(scaled(point, -1 / size), worldPoint(u, v, distance), 1e-9);
    const way = vec3.normalize(vec3.subtract(worldPoint(u, v, near), worldPoint(u, v, distance)));
    expectClose(cameras.pickRay(pixelOf(u, v), m, viewport).direction, way, 1e-10);
  });
});

test('a point behind the eye has no pixel, unless the lens is orthographic', () => {
  holds(anyCamera(), spot, ({ toClip, viewport, worldPoint, flat }, [u, v, distance]) => {
    const out = [7, 7, 7];
    expect(cameras.project(worldPoint(u, v, -distance), toClip, viewport, out)).toBe(flat ? out : null);
    expectClose(out.slice(0, 2), flat ? pixelOf(u, v) : [7, 7], 1e-9);
  });
});

test('unproject gives null at and past the depth of an infinite far plane, for floats too', () => {
  holds(anyCamera(), spot, ({ toClip, viewport, far }, [u, v]) => {
    const [last, past] = viewport.reversedZ ? [0, -0.5] : [1, 1.5];
    for (const m of [toClip, Float32Array.from(toClip)]) {
      expect(cameras.unproject([...pixelOf(u, v), last], m, viewport) === null).toBe(far === Infinity);
      if (far === Infinity) expect(cameras.unproject([...pixelOf(u, v), past], m, viewport)).toBeNull();
    }
  });
});

test('a reversed depth keeps its digits at any distance, in WebGL too', () => {
  const viewport = { width: 100, height: 100, reversedZ: true };
  const lens = cameras.perspective({ fovY: 1, aspect: 1, near: 1, ...viewport });
  const pixel = cameras.project([0, 0, -1e20], lens, viewport);
  expectClose(pixel[2] * 1e20, 1);
  expectClose(scaled(cameras.unproject(pixel, lens, viewport), 1e-20), [0, 0, -1]);
});

test('a bad viewport or matrix is named', () => {
  const m = mat4.identity();
  expect(() => cameras.project([0, 0, 0], m, { width: 0, height: 1 })).toThrow('cameras.project: width is 0');
  expect(() => cameras.unproject([0, 0, 0], m, { width: 1 })).toThrow('cameras.unproject: height is undefined');
  expect(() => cameras.pickRay([0, 0], m, { width: 1, height: 1, clipSpace: 'gl' })).toThrow(
    'cameras.pickRay: clipSpace',
  );
  expect(() => cameras.pickRay([0, 0], mat4.scaling([0, 0, 0]), { width: 1, height: 1 })).toThrow(
    /viewProjection is singular/,
  );
});
