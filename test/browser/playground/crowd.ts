import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import { centroid, facts, isColorful, isNear, isOrange, named, numbersIn, open, picture } from './site.js';

async function openStill(options = {}) {
  const page = await open('crowd', { reducedMotion: 'reduce', ...options });
  await page.getByText('Work in a frame').waitFor();
  return page;
}

const skinnedOn = (page) => expect.poll(async () => (await facts(page))['Skinned on'], { timeout: 30_000 });

async function skinOn(page, name) {
  await named(page, 'radio', name).check();
  await skinnedOn(page).toContain(name);
}

async function expectSimd(page) {
  await skinnedOn(page).toContain('SIMD');
  expect(await named(page, 'radio', 'SIMD').isChecked()).toBe(true);
  expect((await picture(page)).where(isColorful).length).toBeGreaterThan(10_000);
}

const isPurple = ([red, green, blue]) => blue > 120 && red > 2 * green;

export function crowdTests() {
  test('shows one who is shot through those before it, on either renderer, and counts truly', async () => {
    const page = await openStill();
    await named(page, 'slider', 'Characters').fill('6');
    expect((await picture(page)).where(isPurple)).toEqual([]);
    await page.locator('.surface').press('Enter');
    const shown = (await picture(page)).where(isPurple);
    const [pane, label] = await Promise.all(
      ['.surface', '.labels span'].map((name) => page.locator(name).boundingBox()),
    );
    expect(shown.length).toBeGreaterThan(500);
    expectClose([label.x + label.width / 2 - pane.x, label.y + label.height - pane.y], centroid(shown), 35);
    await skinOn(page, 'WebGPU');
    expectClose((await picture(page)).where(isPurple).length / shown.length, 1, 0.05);

    await named(page, 'button', 'Stand them up').click();
    const [x, y] = (await picture(page)).where(isOrange).at(-30);
    await page.locator('.surface').click({ position: { x, y: y - 2 } });
    await page.getByText(/Hit number \d\d.* 1 down/).waitFor();
    await named(page, 'slider', 'Characters').press('Home');
    expect(await page.locator('.shots .hint').innerText()).toBe('All are standing.');
  });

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

  test('draws the same crowd on WebGPU, where it can be shot, and switches back', async () => {
    const page = await openStill();
    await named(page, 'slider', 'Characters').fill('3');
    const onSimd = await picture(page);
    const drawn = onSimd.where(isColorful).length;
    expect(drawn).toBeGreaterThan(10_000);
    await skinOn(page, 'WebGPU');
    const onGpu = await picture(page);
    expect(onGpu.where((color, x, y) => isColorful(color) && !isNear(onSimd.at(x, y))(color)).length).toBeLessThan(
      drawn / 20,
    );
    expectClose(onGpu.where(isColorful).length / drawn, 1, 0.02);

    await page.locator('.surface').press('Enter');
    await page.getByText('1 down').waitFor();
    expect((await picture(page)).changedFrom(onGpu)).toBeGreaterThan(1000);
    await named(page, 'button', 'Stand them up').click();
    await skinOn(page, 'SIMD');
    expect((await picture(page)).changedFrom(onSimd)).toBe(0);
  });

  test('says so where there is no WebGPU, and stays on SIMD', async () => {
    const page = await openStill({ before: 'delete Navigator.prototype.gpu' });
    await named(page, 'radio', 'WebGPU').click();
    await page.getByText('no WebGPU').waitFor();
    await expectSimd(page);
  });

  test('goes back to SIMD, with a message, when the GPU is lost', async () => {
    const keepDevice = () => {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (...options) {
        window.device = await requestDevice.apply(this, options);
        return window.device;
      };
    };
    const page = await openStill({ before: keepDevice });
    await skinOn(page, 'WebGPU');
    await page.evaluate('device.destroy(), device.lost');
    await page.locator('.notice').getByText('lost').waitFor();
    await expectSimd(page);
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

    await named(page, 'button', 'Stand them up').click();
    expect((await picture(page)).changedFrom(standing)).toBe(0);
    await surface.press('Enter');
    await page.getByText('Hit number 1 on the joint Body').waitFor();
  });
}
