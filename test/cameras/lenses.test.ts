import { mat4 as glMatrix } from 'gl-matrix';
import { cameras, mat4, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { between, holds, unit } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { anyLens, clip, forwardOf, spot } from './samples.js';

const perspective = { fovY: 1, aspect: 1.5, near: 0.1, far: 100 };
const box = { left: -1, right: 2, bottom: -3, top: 4, near: 0.5, far: 60 };
const pinhole = { fx: 650, fy: 580, cx: 290, cy: 236, width: 640, height: 480, near: 0.1, far: 50 };

describe('a lens', () => {
  test('sends its picture to the clip space of its API', () => {
    holds(anyLens, spot, ({ lens, options, eyePoint, depthAt }, [u, v, distance]) => {
      const y = options.clipSpace === 'vulkan' ? 2 * v - 1 : 1 - 2 * v;
      const z = options.clipSpace.endsWith('gl') ? 2 * depthAt(distance) - 1 : depthAt(distance);
      expectClose(mat4.transformPoint(lens, eyePoint(u, v, distance)), [2 * u - 1, y, z]);
    });
  });

  test('is the one that gl-matrix makes, where that can make it', () => {
    const sides = Object.values(box);
    expectClose(cameras.perspective(perspective), glMatrix.perspectiveNO([], 1, 1.5, 0.1, 100));
    expectClose(cameras.perspective({ ...perspective, far: undefined }), glMatrix.perspectiveNO([], 1, 1.5, 0.1, null));
    expectClose(cameras.offCenter(box), glMatrix.frustum([], ...sides));
    expectClose(cameras.orthographic({ ...box, clipSpace: 'webgpu' }), glMatrix.orthoZO([], ...sides));
  });

  test('writes every cell of out, and no negative zero', () => {
    holds(clip, (options) => {
      const centred = { left: -1, right: 1, bottom: -1, top: 1, near: 0, far: 1 };
      for (const [make, own] of [
        [cameras.perspective, { ...perspective, far: Infinity }],
        [cameras.orthographic, centred],
      ]) {
        const lens = make({ ...own, ...options }, Array(16).fill(7));
        expect(lens).toEqual(make({ ...own, ...options }).map((cell) => cell + 0));
      }
    });
  });

  test('with no perspective may start at or behind the eye, and count pixels downward', () => {
    const lens = cameras.orthographic({ left: 0, right: 800, bottom: 600, top: 0, near: -1, far: 1 });
    expectClose(cameras.project([200, 100, 0.5], lens, { width: 800, height: 600 }), [200, 100, 0.25]);
  });

  test.each([
    ['perspective', { ...perspective, fovY: 60 }, 'fovY is 60, but must be in radians, below π. Use radians(60).'],
    ['perspective', { ...perspective, fovY: 0 }, 'fovY is 0'],
    ['perspective', { aspect: 1, near: 1 }, 'fovY is undefined'],
    ['perspective', { ...perspective, aspect: 0 / 0 }, 'aspect is NaN'],
    ['perspective', { ...perspective, aspect: 1 / 0 }, 'aspect is Infinity'],
    ['perspective', { ...perspective, near: 0 }, 'near is 0'],
    ['perspective', { ...perspective, near: 100 }, 'far is 100, but must be above near'],
    ['perspective', { ...perspective, near: 200 }, 'far is 100, but must be above near'],
    ['perspective', { ...perspective, clipSpace: 'toString' }, 'clipSpace is toString, but must be webgl, opengl'],
    ['perspective', { ...perspective, handedness: 'both' }, 'handedness is both, but must be right or left'],
    ['offCenter', { ...box, right: -1 }, 'right is -1, but must be other than left'],
    ['offCenter', { ...box, near: -1 }, 'near is -1'],
    ['orthographic', { ...box, far: 0.5 }, 'far is 0.5'],
    ['orthographic', { ...box, far: Infinity }, 'far is Infinity'],
    ['orthographic', { ...box, top: undefined }, 'top is undefined'],
    ['orthographic', { ...box, clipSpace: 'glide' }, 'clipSpace is glide'],
    ['fromIntrinsics', { ...pinhole, fx: 0 }, 'fx is 0'],
    ['fromIntrinsics', { ...pinhole, cy: undefined }, 'cy is undefined'],
    ['stereo', { ...perspective, separation: -1, convergence: 1 }, 'separation is -1'],
    ['stereo', { ...perspective, separation: 1, convergence: 0 }, 'convergence is 0'],
  ])('%s names a bad option, and leaves out alone: %#', (name, options, message) => {
    const out = mat4.identity();
    expect(() => cameras[name](options, out)).toThrow(RangeError);
    expect(() => cameras[name](options, out)).toThrow(`cameras.${name}: ${message}`);
    expect(out).toEqual(mat4.identity());
  });
});

describe('toIntrinsics', () => {
  test('undoes fromIntrinsics, and reads the hand from the lens', () => {
    holds(clip, (options) => {
      const lens = cameras.fromIntrinsics({ ...pinhole, ...options });
      const image = { width: 640, height: 480, ...options, handedness: undefined };
      expectClose(cameras.toIntrinsics(lens, image), { ...pinhole, ...options }, 1e-9);
    });
  });

  test('describes every perspective lens, and refuses the rest', () => {
    holds(anyLens, ({ lens, flat, options, far }) => {
      const read = () => cameras.toIntrinsics(lens, { width: 300, height: 200, ...options });
      if (flat) return void expect(read).toThrow(/cameras.toIntrinsics: lens/);
      expectClose(read().far, far, 1e-7);
      expectClose(cameras.fromIntrinsics(read()), lens, 1e-10);
    });
    const placed = mat4.multiply(cameras.perspective(perspective), mat4.translation([1, 0, 0]));
    expect(() => cameras.toIntrinsics(placed, { width: 300, height: 200 })).toThrow(RangeError);
  });
});

describe('stereo', () => {
  test('agrees with the middle eye at the convergence, and elsewhere differs only sideways', () => {
    holds(clip, spot, between(1, 30), unit, (options, [x, y, distance], convergence, size) => {
      const shared = { ...perspective, near: 0.1 * size, far: 100 * size, ...options };
      const pair = cameras.stereo({ ...shared, separation: 0.064 * size, convergence: convergence * size });
      const point = [x * size, y * size, distance * size * forwardOf(options)];
      const [middle, ...rest] = mat4.transformPoint(cameras.perspective(shared), point);
      // By similar triangles, on a screen at the convergence.
      const parallax = (0.032 * (1 / distance - 1 / convergence)) / (1.5 * Math.tan(0.5));
      const seenBy = ({ lens, offset }) => mat4.transformPoint(lens, vec3.subtract(point, offset));
      expectClose(
        [seenBy(pair.left), seenBy(pair.right)],
        [
          [middle + parallax, ...rest],
          [middle - parallax, ...rest],
        ],
      );
    });
  });

  test('that converges at infinity is two plain lenses', () => {
    const { left } = cameras.stereo({ ...perspective, separation: 2, convergence: Infinity });
    expect(left).toEqual({ offset: [-1, 0, 0], lens: cameras.perspective(perspective) });
  });
});
