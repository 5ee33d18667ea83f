import { expect, test } from 'vitest';
import { parts } from './lessons.js';
import {
  cells,
  facts,
  go,
  hasFocus,
  isColorful,
  named,
  open,
  overlaps,
  phone,
  picture,
  settle,
  swipe,
} from './site.js';

export function shellTests() {
  test('is reached by Next, fits a phone, and draws in the dark', async () => {
    const page = await open('', { ...phone, colorScheme: 'dark', reducedMotion: 'reduce' });
    const visited = [];
    async function check() {
      const route = new URL(page.url()).hash;
      const seen = await picture(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), route).toBe(phone.viewport.width);
      expect(seen.where((color) => Math.max(...color) < 30).length, route).toBeGreaterThan(5000);
      expect(seen.where((color) => Math.max(...color) > 100).length, route).toBeGreaterThan(500);
      expect(await overlaps(page, '.handle', '.view-buttons'), route).toBe(false);
      visited.push(route);
    }
    await check();
    await named(page, 'link', 'Crowd').tap();
    await page.getByText('Work in a frame').waitFor();
    await check();
    await named(page, 'link', 'Lessons').tap();
    await named(page, 'link', 'Sum').tap();
    await check();
    for (const next = page.locator('[rel=next]'); await next.count(); await check()) await next.tap();
    expect(visited.slice(2)).toEqual(Object.keys(parts).map((name) => `#/lessons/${name}`));
    expect(await page.getByText('That was the last lesson').isVisible()).toBe(true);
  }, 300_000);

  test('has a top bar that fits every width', async () => {
    const page = await open('nowhere', { hasTouch: true });
    for (const width of [320, 360, 416, 576]) {
      await page.setViewportSize({ width, height: 400 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });

  test('takes a finger’s drag', async () => {
    const page = await open('lessons/vectors/sum', phone);
    await swipe(named(page, 'button', 'The tip of b'), -80);
    expect((await facts(page)).b).toMatch(/^\(−/);
  });

  test('lets the keyboard move a lesson’s handle and go on to the next part', async () => {
    const page = await open('lessons/vectors/sum');
    const before = await picture(page);
    await named(page, 'button', 'The tip of b').press('Shift+ArrowUp');
    expect((await picture(page)).changedFrom(before)).toBeGreaterThan(300);
    await named(page, 'link', 'Next: Dot').press('Enter');
    await page.getByText('The dot product is one number').waitFor();
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('MAIN');
  });

  test('keeps a ring that is dragged into the corner off the view’s buttons', async () => {
    const page = await open('lessons/vectors/sum', phone);
    await swipe(named(page, 'button', 'The tip of b'), 170, 175);
    expect(await overlaps(page, '.handle', '.view-buttons')).toBe(false);
  });

  test('gives every picture room on a phone that lies on its side', async () => {
    const page = await open('', { ...phone, viewport: { width: 844, height: 340 } });
    const heights = () => page.locator('.surface').evaluateAll((all) => all.map((each) => each.clientHeight));
    for (const route of ['', 'lessons/viewpoints/stereo', 'lessons/depth']) {
      await go(page, route);
      expect(Math.min(...(await heights())), route).toBeGreaterThanOrEqual(100);
    }
    const [metre, micron] = await Promise.all(
      ['1 m', '1 µm'].map((text) =>
        page.locator('.labels').last().getByText(text, { exact: true }).last().boundingBox(),
      ),
    );
    expect(micron.y - metre.y).toBeGreaterThan(70);
  });

  test('keeps the focus in the lessons’ menu', async () => {
    const page = await open('lessons', { viewport: { width: 1100, height: 600 } });
    await named(page, 'combobox', 'Lesson').focus();
    for (const title of ['The columns are the axes', 'Order matters']) {
      await page.keyboard.press('ArrowDown');
      await named(page, 'heading', title).waitFor();
    }
    expect(await hasFocus(named(page, 'combobox', 'Lesson'))).toBe(true);
  });

  test('changes its pictures with the theme', async () => {
    const page = await open('');
    const background = async () => Math.max(...(await picture(page)).at(4, 4));
    expect(await background()).toBeGreaterThan(230);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBeLessThan(30);
    await named(page, 'button', 'Switch between light and dark').click();
    expect(await background()).toBeGreaterThan(230);
    await page.reload();
    expect(await background()).toBeGreaterThan(230);
  });

  test('draws again after the GPU has lost its context', async () => {
    const page = await open('');
    const before = await picture(page);
    await page.locator('canvas').evaluate(async (canvas) => {
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      canvas.addEventListener('webglcontextlost', () => setTimeout(() => extension.restoreContext()));
      extension.loseContext();
      await new Promise((done) => canvas.addEventListener('webglcontextrestored', done));
    });
    expect(before.where(isColorful).length).toBeGreaterThan(1000);
    expect((await picture(page)).changedFrom(before)).toBe(0);
  });

  test('says so where there is no WebGL 2, and keeps its numbers', async () => {
    const page = await open('?steps=scale:2,1,1&v=1', {
      before: 'HTMLCanvasElement.prototype.getContext = () => null',
    });
    expect(await page.getByText('needs WebGL 2').isVisible()).toBe(true);
    expect((await cells(page, 'Inverse'))[0]).toBe(0.5);
    await go(page, 'crowd');
    await page.getByText('needs WebGL 2').waitFor();
  });

  test('says that an address is unknown, and offers the workbench', async () => {
    const page = await open('lessons/nope');
    expect(await page.locator('h1').innerText()).toBe('There is no lesson “nope”');
    await go(page, 'lessons/rotations/nope');
    expect(await page.locator('h1').innerText()).toBe('This lesson has no part “nope”');
    await go(page, 'nowhere');
    await named(page, 'link', 'Open the workbench').click();
    await settle(page);
    expect(await named(page, 'table', 'Product').isVisible()).toBe(true);
  });
}
