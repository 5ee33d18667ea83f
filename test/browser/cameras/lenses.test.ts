import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { cameras, frustum3, mat4 } from 'trihedron';
import { afterAll, expect, test } from 'vitest';
import { openModule } from '../../../scripts/chromium.js';
import { anyCamera, forwardOf } from '../../cameras/samples.js';
import { between } from '../../geometry/samples.js';
import { expectClose } from '../../support/close.js';

const page = await openModule(fileURLToPath(new URL('page.ts', import.meta.url)));
afterAll(() => page.close());

/** Points in and out of view, under every kind of lens. None is so near a pixel's edge that rounding would decide. */
function drawsFor(clipSpace) {
  const camera = anyCamera().filter(({ options }) => options.clipSpace === clipSpace);
  const pixel = (count) =>
    fc.tuple(fc.nat(count - 1), between(0.15, 0.85)).map(([whole, part]) => (whole + part) / count);
  const distance = fc.oneof({ arbitrary: between(2.5, 19), weight: 3 }, fc.constantFrom(-5, 0.04, 600));
  return fc
    .sample(fc.tuple(camera, pixel(48), pixel(40), distance, fc.boolean()), 200)
    .map(([sample, u, v, away, tilted]) => {
      const { options, view } = sample;
      const lens = tilted ? cameras.oblique(sample.lens, [0.2, -0.1, forwardOf(options), -5], options) : sample.lens;
      const viewport = { x: 5, y: 9, width: 48, height: 40, ...options };
      return { point: sample.worldPoint(u, v, away), toClip: mat4.multiply(lens, view), viewport };
    });
}

test.each(['webgl', 'webgpu'])('%s draws a point on the pixel and at the depth that project gives', async (api) => {
  const draws = drawsFor(api);
  const results = await page.call(api, draws);
  expect(page.errors).toEqual([]);
  draws.forEach(({ point, toClip, viewport }, index) => {
    const seen = frustum3.containsPoint(frustum3.fromMat4(toClip, viewport), point);
    const [x, y, depth] = cameras.project(point, toClip, viewport) ?? [];
    // The GPU multiplies in 32-bit floats.
    expectClose(results[index], seen ? [[Math.floor(x), Math.floor(y), depth]] : [], 2e-6, `draw ${index}`);
  });
  expect(results.filter((pixels) => pixels.length === 1).length).toBeGreaterThan(100);
  expect(results.filter((pixels) => pixels.length === 0).length).toBeGreaterThan(20);
});
