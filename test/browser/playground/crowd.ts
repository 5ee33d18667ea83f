import { expect, test } from 'vitest';
import { centroid, facts, isColorful, isOrange, named, numbersIn, open, picture } from './site.js';

async function openStill(options = {}) {
  const page = await open('crowd', { reducedMotion: 'reduce', ...options });
  await page.getByText('Work in a frame').waitFor();
  return page;
}

export function crowdTests() {
  test('walks on SIMD, and reports its measured times', async () => {
    const page = await open('crowd');
    await page.getByText('a second').waitFor();
    const shown = await facts(page);
    expect(shown['Skinned on']).toBe('WebAssembly SIMD');
    expect(numbersIn(shown['Frame to frame'])[0]).toBeGreaterThan(0);
    expect(numbersIn(shown['Work in a frame'])[0]).toBeGreaterThan(0);
    const before = await picture(page);
    await expect.poll(async () => (await picture(page)).changedFrom(before), { timeout: 20_000 }).toBeGreaterThan(1000);
  });

  test('has as many characters as the slider says', async () => {
    const page = await openStill();
    expect((await facts(page)).Vertices).toBe((200 * 48).toLocaleString('en'));
    const before = await picture(page);
    await named(page, 'slider', 'Characters').press('End');
    expect((await facts(page)).Vertices).toBe((5000 * 48).toLocaleString('en'));
    expect((await picture(page)).changedFrom(before)).toBeGreaterThan(10_000);
  });

  test('fells the character that is clicked, or that Enter aims at', async () => {
    const page = await openStill();
    await named(page, 'slider', 'Characters').press('Home');
    const standing = await picture(page);
    const surface = page.locator('.surface');
    await surface.click({ position: { x: 20, y: 20 } });
    await page.getByText('A miss. 0 down.').waitFor();

    const [x, top] = standing.where(isOrange)[0];
    await surface.click({ position: { x, y: top + 20 } });
    await page.getByText(/Hit number 1 on the joint Head.* 1 down/).waitFor();
    const height = (seen) => centroid(seen.where(isColorful))[1];
    expect(height(await picture(page))).toBeGreaterThan(height(standing) + 40);

    await named(page, 'button', 'Stand them all up').click();
    expect((await picture(page)).changedFrom(standing)).toBe(0);
    await surface.press('Enter');
    await page.getByText('Hit number 1 on the joint Body').waitFor();
  });
}
