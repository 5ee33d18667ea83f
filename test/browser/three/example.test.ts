import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, webgpuCanvasFlags } from '../../../scripts/chromium.js';
import { characterFile } from '../../support/character-file.js';

test.each(['', '?webgpu'])('the example runs under Vite, opens a file, and picks a joint (%s)', async (query) => {
  const server = await createServer({ root: 'examples/three-crowd', logLevel: 'error', server: { host: '127.0.0.1' } });
  onTestFinished(() => server.close());
  const browser = await launchChromium(webgpuCanvasFlags);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 320, height: 400 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // A frame takes long in software, so they come only when the test asks.
  await page.addInitScript(() => {
    const waiting = [];
    Object.assign(window, {
      requestAnimationFrame: (callback) => waiting.push(callback),
      step: () => waiting.splice(0).map((callback) => callback(0)),
    });
  });
  await page.goto((await server.listen()).resolvedUrls.local[0] + query);
  await page.waitForFunction(() => document.querySelector('canvas')?.width === 320, null, { polling: 200 });

  const choose = (buffer) => page.setInputFiles('input', { name: 'a.glb', mimeType: 'model/gltf-binary', buffer });
  const status = () => page.evaluate(() => document.querySelector('[role=status]').textContent);
  await page.evaluate('step()');
  await choose(Buffer.from('no model'));
  await expect.poll(status, { timeout: 60_000 }).not.toBe('');
  await choose(Buffer.from(await characterFile()));
  await expect.poll(status, { timeout: 60_000 }).toBe('');
  await page.evaluate('step()');
  const picked = await page.evaluate(() =>
    Array.from({ length: 30 }, (_, index) => {
      document.querySelector('canvas').dispatchEvent(new MouseEvent('click', { clientX: 10 * index, clientY: 200 }));
      return document.querySelector('[role=status]').textContent;
    }),
  );
  expect(picked.join()).toMatch(/the joint Head, \d/);
  expect(errors).toEqual([]);
});
