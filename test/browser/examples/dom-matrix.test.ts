import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openModule } from '../../../scripts/chromium.js';
import { root } from '../../../scripts/entries.js';

test('DOMMatrix, CSS and a canvas read our matrices, and we read theirs', async () => {
  const { page, errors, close } = await openModule(path.join(root, 'examples/dom-matrix.ts'));
  onTestFinished(close);
  const lines = [];
  page.on('console', (message) => lines.push(message.text()));
  await page.addScriptTag({ url: '/module.js', type: 'module' });
  await expect
    .poll(() => [...errors, ...lines], { timeout: 30_000 })
    .toEqual([
      'The card spans 200, 250',
      'CSS moves it by 30, 40, 0, turns it 25° and scales it by 2, 2, 1',
      'Pixel 10, 26 of the canvas is 3, 0',
    ]);
});
