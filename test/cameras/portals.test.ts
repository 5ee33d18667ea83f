import fc from 'fast-check';
import { cameras, frustum3, mat4, plane3, ray3, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { affine, between, holds, scaled, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { anyCamera, forwardOf, pixelOf, spot } from './samples.js';

const view = cameras.lookAt({ eye: [1, 2, 8], target: [0, 1, 0] });

describe('portal', () => {
  test('shows what stands round the exit as if round the entrance, scaled or mirrored', () => {
    holds(affine, affine, vector(), (entrance, exit, local) => {
      const through = cameras.portal(view, entrance, exit);
      const seen = mat4.transformPoint(through.view, mat4.transformPoint(exit, local));
      expectClose(seen, mat4.transformPoint(view, mat4.transformPoint(entrance, local)), 1e-8);
      expect(through.mirrors).toBe(mat4.determinant(entrance) * mat4.determinant(exit) < 0);
    });
  });

  test('flips winding in a mirror, and back in a mirror seen in a mirror', () => {
    const once = cameras.portal(view, mat4.identity(), mat4.reflection([0, 1, 0, 0]));
    expectClose(mat4.transformPoint(once.view, [1, 2, 3]), mat4.transformPoint(view, [1, -2, 3]));
    expect(once.mirrors).toBe(true);
    expect(cameras.portal(once.view, mat4.identity(), mat4.reflection([1, 0, 0, 4])).mirrors).toBe(false);
  });

  test('refuses a flat exit', () => {
    expect(() => cameras.portal(view, mat4.identity(), mat4.scaling([1, 1, 0]))).toThrow(
      /portal: exitToWorld is singular/,
    );
  });
});

describe('an oblique lens', () => {
  /**
   * A camera clipped at a tilted plane, given either way round and at any length. `inWorld` faces away from the eye.
   */
  const clipped = (tilt) =>
    fc
      .tuple(anyCamera(), vector(tilt), between(3, 9), fc.constantFrom(1, -1, 1e-9, -1e9))
      .map(([camera, [x, y], at, factor]) => {
        const forward = forwardOf(camera.options);
        const plane = plane3.fromPointNormal([0, 0, at * forward], [x, y, forward]);
        const lens = cameras.oblique(camera.lens, scaled(plane, factor), camera.options);
        const inWorld = plane3.transform(camera.eyeToWorld, plane);
        return { ...camera, at, lens, toClip: mat4.multiply(lens, camera.view), inWorld };
      });

  test('keeps every pixel, and draws just what was seen beyond the plane', () => {
    holds(clipped(2), spot, ({ toClip, viewport, worldPoint, inWorld }, [u, v, distance]) => {
      const point = worldPoint(u, v, distance);
      const pixel = cameras.project(point, toClip, viewport);
      const beyond = plane3.signedDistance(inWorld, point) > 0;
      expectClose(pixel.slice(0, 2), pixelOf(u, v), 1e-9);
      expect(pixel[2] >= 0 && pixel[2] <= 1).toBe(beyond);
      expect(frustum3.containsPoint(frustum3.fromMat4(toClip, viewport), point)).toBe(beyond);
      expectClose(cameras.unproject(pixel, toClip, viewport), point, 1e-8);
    });
  });

  test('wastes no depth: the farthest of the old far corners is on the new far plane', () => {
    holds(clipped(0.2), ({ toClip, viewport, worldPoint, far }) => {
      const depths = [0, 1, 2, 3].map(
        (n) => cameras.project(worldPoint(n & 1, n >> 1, Math.min(far, 1e13)), toClip, viewport)[2],
      );
      expectClose(viewport.reversedZ ? 1 - Math.min(...depths) : Math.max(...depths), 1, 1e-9);
    });
  });

  test('starts its rays on the plane, or at the eye where they never reach it', () => {
    holds(clipped(2), spot, ({ toClip, viewport, worldPoint, inWorld, flat }, [u, v]) => {
      const eye = worldPoint(u, v, flat ? -100 : 0);
      const sight = { origin: eye, direction: vec3.normalize(vec3.subtract(worldPoint(u, v, 1), eye)) };
      const t = ray3.intersectPlane(sight, inWorld) ?? 0;
      expectClose(
        cameras.pickRay(pixelOf(u, v), toClip, viewport),
        { ...sight, origin: ray3.at(sight, t) },
        1e-8 * (1 + t * t),
      );
    });
  });

  test('has its near corners on the plane, and its slices square to the axis', () => {
    holds(clipped(0.2), ({ toClip, options, inWorld, worldPoint, flat, lens, at }) => {
      const corners = frustum3.corners(frustum3.fromMat4(toClip, options), { far: 50 });
      expectClose(
        corners.slice(0, 4).map((corner) => plane3.signedDistance(inWorld, corner)),
        [0, 0, 0, 0],
        1e-9,
      );
      if (!flat) expectClose(corners[7], worldPoint(1, 0, 50), 1e-9);
      expectClose(cameras.linearDepth(options.reversedZ ? 1 : 0, lens, options), at, 1e-9);
    });
  });

  test('on the old near plane is the old lens', () => {
    holds(anyCamera(), ({ lens, near, options }) => {
      expectClose(cameras.oblique(lens, [0, 0, forwardOf(options), -near], options), lens, 1e-10);
    });
  });

  test('refuses a plane that is seen edge on', () => {
    const lens = cameras.perspective({ fovY: 1, aspect: 1, near: 1 });
    expect(() => cameras.oblique(lens, [0, 0.6, 0.8, 0])).toThrow('cameras.oblique: plane is edge on');
    expect(() => cameras.oblique(mat4.identity(), [0, 1, 0, 3])).toThrow(RangeError);
  });
});
