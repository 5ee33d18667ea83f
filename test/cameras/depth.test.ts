import { cameras, mat4 } from 'trihedron';
import { expect, test } from 'vitest';
import { holds } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { anyLens, spot } from './samples.js';

const resolution = (distance, format, options) =>
  cameras.depthResolution(distance, cameras.perspective({ fovY: 1, aspect: 1, near: 0.1, ...options }), {
    format,
    ...options,
  });

test('linearDepth gives the distance of a depth, and near and far at the ends, with every lens', () => {
  holds(anyLens, spot, ({ lens, options, near, far, depthAt }, [, , distance]) => {
    const ends = options.reversedZ ? [1, 0] : [0, 1];
    const found = [depthAt(distance), ...ends].map((depth) => cameras.linearDepth(depth, lens, options));
    expectClose(found, [distance, near, far], 1e-8);
  });
});

test('a depth past an infinite far plane is infinitely far, and not behind the eye', () => {
  expect(cameras.linearDepth(1.001, cameras.perspective({ fovY: 1, aspect: 1, near: 0.1 }))).toBe(Infinity);
});

test('depthResolution is the gap that moves depth by one step, with every lens', () => {
  holds(anyLens, spot, ({ lens, options, depthAt }, [, , distance]) => {
    for (const [format, steps] of [
      ['unorm16', 65535],
      ['unorm24', 16777215],
    ]) {
      const gap = cameras.depthResolution(distance, lens, { format, ...options });
      expectClose(Math.abs(depthAt(distance + gap / 2) - depthAt(distance - gap / 2)) * steps, 1, 1e-4);
    }
  });
});

test('floats tell apart surfaces two gaps apart, and merge some that are closer than one', () => {
  holds(anyLens, spot, ({ lens, options, depthAt }, [, , distance]) => {
    const signed = options.clipSpace.endsWith('gl');
    const stored = (d) => Math.fround(signed ? (Math.fround(2 * depthAt(d) - 1) + 1) / 2 : depthAt(d));
    const gap = cameras.depthResolution(distance, lens, { format: 'float32', ...options });
    expect(stored(distance + 2.1 * gap)).not.toBe(stored(distance));
    expect([stored(distance - gap / 5), stored(distance + gap / 5)]).toContain(stored(distance));
  });
});

test('reversed floats keep seven digits at any distance, unless clip depth runs from −1', () => {
  for (const distance of [1, 1e3, 1e6, 1e12]) {
    expect(resolution(distance, 'float32', { clipSpace: 'webgpu', reversedZ: true }) / distance).toBeLessThan(1.2e-7);
  }
  expectClose(resolution(1e3, 'float32', { clipSpace: 'webgpu' }), 1e7 / 2 ** 24);
  expectClose(resolution(1e3, 'float32', { clipSpace: 'webgl', reversedZ: true }), 1e7 / 2 ** 25);
});

test('a bad format, distance or lens is named', () => {
  expect(() => resolution(1, 'depth24plus')).toThrow('format is depth24plus, but must be unorm16, unorm24 or float32');
  expect(() => resolution(-1, 'unorm16')).toThrow('cameras.depthResolution: distance is -1');
  expect(() => cameras.linearDepth(0.5, mat4.scaling([1, 1, 0]))).toThrow('cameras.linearDepth: lens is singular');
});

test('a view-projection in place of the lens is refused', () => {
  const lens = cameras.perspective({ fovY: 1, aspect: 1, near: 1, far: 9 });
  for (const eye of [
    [0, 0, 3],
    [1, 2, 3],
  ]) {
    const m = mat4.chain(cameras.lookAt({ eye, target: [0, 0, 0] }), lens);
    expect(() => cameras.linearDepth(0.5, m)).toThrow(/must be the lens alone/);
    expect(() => cameras.depthResolution(2, m, { format: 'unorm24' })).toThrow(/must be the lens alone/);
  }
});
