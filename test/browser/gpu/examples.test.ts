import { createServer } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, webgpuCanvasFlags } from '../../../scripts/chromium.js';
import { hasReference } from '../../../scripts/reference.js';
import { characterFile } from '../../support/character-file.js';
import { keepPicture, openPage } from './open.js';

const models = hasReference ? ['Knight.glb', 'Fox.glb'] : [];
const call = await openPage('examples', models);

describe.each(['webgl', 'webgpu'])('the %s example', (api) => {
  test.each(['', ...models])('draws the posed, textured model %s in the colours that rays find', async (file) => {
    const { hits, wrong, dataUrl } = await call('draw', api, file);
    keepPicture(`${api}-${file || 'character'}`, dataUrl);
    expect(hits).toBeGreaterThan(2000);
    // The rasterizer snaps corners to a sixteenth of a pixel, which decides a few at sharp edges.
    expect(wrong).toBeLessThan(hits / 50);
  });
});

test('the page runs under Vite, moves on both canvases, and opens a file', async () => {
  const server = await createServer({ root: 'examples/draw-model', logLevel: 'error', server: { host: '127.0.0.1' } });
  onTestFinished(() => server.close());
  const browser = await launchChromium(webgpuCanvasFlags);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto((await server.listen()).resolvedUrls.local[0]);

  async function expectMotion() {
    for (const index of [0, 1]) {
      const seen = new Set();
      const take = (at) =>
        new Promise((resolve) =>
          requestAnimationFrame(() => resolve(document.querySelectorAll('canvas')[at].toDataURL())),
        );
      await expect
        .poll(async () => seen.add(await page.evaluate(take, index)).size, { timeout: 60_000 })
        .toBeGreaterThan(2);
    }
    expect(await page.getByRole('alert').textContent()).toBe('');
  }
  await expectMotion();
  const open = (buffer) => page.setInputFiles('input', { name: 'a.glb', mimeType: 'model/gltf-binary', buffer });
  await open(Buffer.from('no model'));
  await expect.poll(() => page.getByRole('alert').textContent()).not.toBe('');
  await open(Buffer.from(await characterFile()));
  await expect.poll(() => page.getByRole('alert').textContent()).toBe('');
  await expectMotion();
  expect(errors).toEqual([]);
});
