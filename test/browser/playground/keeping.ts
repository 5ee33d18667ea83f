// No gesture and no navigation loses work.
import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import { cells, go, hasFocus, named, open, paste, phone, said, stepTitles, swipe, translationOf } from './site.js';

const twoSteps = '?steps=scale:2,1,1;move:1,2,3&v=1';
const titles = ['1. Scale', '2. Move'];
const field = (page, name) => named(page, 'spinbutton', name);

async function startTyping(page, name, text) {
  await field(page, name).click();
  await page.keyboard.type(text);
}

export function keepingTests() {
  test('a swipe from a number scrolls and changes nothing, and only a level one drags it', async () => {
    const page = await open(twoSteps, { ...phone, viewport: { width: 390, height: 720 } });
    const product = await cells(page, 'Product');
    for (const name of ['Product, row 1, column 4', 'Step 2, y']) {
      for (const [right, down] of [
        [0, -120],
        [-50, -120],
        [-90, -70],
      ]) {
        await field(page, name).evaluate((input) => input.scrollIntoView({ block: 'end' }));
        const scrolled = await page.evaluate('scrollY');
        await swipe(field(page, name), right, down);
        if (right > down) expect(await page.evaluate('scrollY')).toBeGreaterThan(scrolled + 50);
        expect(await stepTitles(page)).toEqual(titles);
        expect(await cells(page, 'Product')).toEqual(product);
      }
    }
    await swipe(field(page, 'Product, row 1, column 4'), -60, 4);
    expectClose(await translationOf(page), [0.5, 2, 3]);

    const [notice, picture] = await Promise.all(['.notice', '.stage'].map((name) => page.locator(name).boundingBox()));
    expect(notice.y).toBeGreaterThan(picture.y + picture.height);
    await page.locator('.notice').waitFor({ state: 'detached' });
  });

  test.each([
    [twoSteps, 'From identity to result'],
    ['lessons/order', 'Turn'],
    ['character', 'Tilt the ground uphill'],
  ])('at %s, a swipe from a slider’s track scrolls, and only a tap or a level one moves it', async (route, name) => {
    const page = await open(route, { ...phone, reducedMotion: 'reduce' });
    const slider = named(page, 'slider', name);
    const state = async () => [await slider.inputValue(), await slider.getAttribute('aria-valuetext')];
    const share = async () => Number(await slider.evaluate(({ style }) => style.getPropertyValue('--filled')));
    const before = await state();
    for (const right of [0, 40]) {
      await slider.evaluate((input) => input.scrollIntoView({ block: 'end' }));
      await swipe(slider, right, -100, -80);
      expect(await state()).toEqual(before);
    }
    await slider.evaluate((input) => input.scrollIntoView({ block: 'end' }));
    await swipe(slider, -170, 5);
    expect(await share()).toBe(0);
    await slider.tap();
    expect(await share()).toBeCloseTo(0.5, 1);
    await slider.press('End');
    expect(await share()).toBe(1);
  });

  test('undo and the paste box outlive a lesson, the top bar, another link and a reload', async () => {
    const page = await open(twoSteps);
    await startTyping(page, 'Step 2, x', '5\n');
    await named(page, 'textbox', 'A matrix as text').fill('1 0 0');
    await named(page, 'textbox', 'Note').fill('Mine');
    await named(page, 'link', 'Lessons').click();
    await page.reload();
    await named(page, 'link', 'Workbench').click();
    await named(page, 'link', 'Workbench').click();
    await go(page, '?steps=move:7,7,7&v=1');
    expectClose(await translationOf(page), [7, 7, 7]);
    await go(page, '?steps=move:8');
    await said(page, 'could not be read');
    await page.reload();

    await named(page, 'button', 'Undo').press('Enter');
    expectClose(await translationOf(page), [5, 2, 3]);
    expect(await named(page, 'textbox', 'Note').inputValue()).toBe('Mine');
    expect(await named(page, 'textbox', 'A matrix as text').inputValue()).toBe('1 0 0');
    await page.keyboard.press('Enter');
    expectClose(await translationOf(page), [1, 2, 3]);
    expect(await named(page, 'button', 'Undo').isDisabled()).toBe(true);
    expect(await hasFocus(named(page, 'button', 'Undo'))).toBe(true);
  });

  test('a number that was typed with no Enter is kept by a link, by Back and by a reload', async () => {
    const page = await open(twoSteps);
    await startTyping(page, 'Step 2, x', '4');
    await named(page, 'link', 'Lessons').click();
    await page.goBack();
    expect(page.url()).toContain('move:4,2,3');
    await startTyping(page, 'Step 2, y', '5');
    await page.goForward();
    await page.goBack();
    await startTyping(page, 'Step 2, z', '6');
    await page.reload();
    expectClose(await translationOf(page), [4, 5, 6]);
  });

  test('Ctrl+Z takes back what was last done where the caret is', async () => {
    const page = await open(twoSteps);
    await startTyping(page, 'Step 2, x', '4\n');
    await startTyping(page, 'Step 2, y', '9');
    await page.keyboard.press('Control+z');
    expect(await field(page, 'Step 2, y').inputValue()).toBe('2');
    expectClose(await translationOf(page), [4, 2, 3]);

    const box = named(page, 'textbox', 'A matrix as text');
    await box.click();
    await paste(page, '3 0 0\n0 3 0\n0 0 3');
    expect(await stepTitles(page)).toEqual(['1. Matrix']);
    await page.keyboard.press('Control+z');
    expect([await box.inputValue(), await stepTitles(page)]).toEqual(['', titles]);

    await page.keyboard.type('1 0 0 0\n0 1 0 0\n0 0 1 ');
    await paste(page, '7.25');
    expect([await box.inputValue(), await stepTitles(page)]).toEqual(['1 0 0 0\n0 1 0 0\n0 0 1 7.25', titles]);
    await named(page, 'button', 'Read it').click();
    expectClose(await translationOf(page), [0, 0, 7.25]);
  });

  test('a number’s field reads a pasted matrix, and says why it refuses 1,000', async () => {
    const page = await open(twoSteps);
    await startTyping(page, 'Step 2, x', '1,000');
    await page.keyboard.press('Tab');
    expect(await said(page, 'Step 2, x')).toContain('type 1000 or 1.000');
    expect(await field(page, 'Step 2, x').inputValue()).toBe('1,000');
    await field(page, 'Step 2, x').press('ArrowUp');
    expect(await field(page, 'Step 2, x').inputValue()).toBe('1,000');
    await page.keyboard.press('Tab');
    await page.keyboard.type('8');
    await paste(page, '1 0 0 4\n0 1 0 5\n0 0 1 6');
    expectClose(await translationOf(page), [4, 5, 6]);
    await page.keyboard.press('Control+z');
    expectClose(await translationOf(page), [1, 8, 3]);
  });

  test('other pasted axes change the pasted step alone', async () => {
    const page = await open('');
    await paste(page, '1 0 0 1\n0 1 0 2\n0 0 1 3');
    for (const kind of ['Move', 'Scale']) await named(page, 'button', `Add a step: ${kind}`).click();
    await named(page, 'combobox', 'Pasted axes').selectOption('Blender');
    expect(await stepTitles(page)).toEqual(['1. Matrix', '2. Move', '3. Scale']);
    expectClose(await translationOf(page), [3, 3, -2]);
    await startTyping(page, 'Step 1, row 2, column 4', '9\n');
    await named(page, 'combobox', 'Pasted axes').selectOption('Unity');
    expectClose(await translationOf(page), [3, 9, -2]);
  });

  test('with the slider half way, the code and an edited cell are the whole product’s', async () => {
    const page = await open(twoSteps.replace('&', '&played=0.5&'));
    expect(await named(page, 'region', 'Code').innerText()).toContain('[2, 0, 0, 1],');
    await startTyping(page, 'Product, row 2, column 2', '1\n');
    expect(await stepTitles(page)).toEqual(titles);
    await named(page, 'slider', 'From identity to result').click();
    await startTyping(page, 'Product, row 2, column 2', '5\n');
    expectClose((await cells(page, 'Product')).slice(0, 8), [2, 0, 0, 1, 0, 5, 0, 2]);
  });

  test('what is not finite is refused, and never called the identity', async () => {
    const page = await open(twoSteps);
    await paste(page, 'nan 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1');
    await said(page, 'It holds NaN');
    await paste(page, '1 2 3');
    expect(await said(page, 'No matrix was read')).not.toContain('parseMatrix');
    expect(await stepTitles(page)).toEqual(titles);

    await go(page, '?steps=scale:1e20,1,1;scale:1e20,1,1&v=1');
    expect(await page.locator('.result-panel').innerText()).toMatch(/cannot be shown/);
    expect(await page.locator('.result-panel').innerText()).not.toMatch(/identity/i);
    expect(await page.locator('.handle:visible, .matrix:visible').count()).toBe(0);
    await startTyping(page, 'Step 2, x', '1e-20\n');
    expect(await page.locator('.sentences').innerText()).toContain('The identity');
  });
}
