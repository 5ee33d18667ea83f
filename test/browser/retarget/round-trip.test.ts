import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openModule } from '../../../scripts/chromium.js';

test('in Chromium, motion capture is read, put on a character and written to its file', async () => {
  const page = await openModule(path.join(import.meta.dirname, 'page.ts'));
  onTestFinished(() => page.close());
  // The capture walks 120 centimetres a second, and the character is in metres.
  expect(await page.call('roundTrip')).toEqual({ name: 'Walk', duration: 1, travel: expect.closeTo(1.2, 1) });
});
