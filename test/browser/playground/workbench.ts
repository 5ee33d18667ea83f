import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import {
  cells,
  centroid,
  drag,
  facts,
  go,
  hasFocus,
  isNear,
  isOrange,
  named,
  open,
  picture,
  stepTitles,
  translationOf,
} from './site.js';

/** The view from straight ahead, in which the plane z = 0 is drawn to scale. */
export const fromAhead = 'view=0,0,3,0,1,0';
export const pixelsPerUnit = ({ width, height }) => Math.min(width, height) / 6;
const pixelOf = (seen, x, y) => [
  seen.width / 2 + x * pixelsPerUnit(seen),
  seen.height / 2 - (y - 1) * pixelsPerUnit(seen),
];

async function type(page, name, text) {
  await named(page, 'spinbutton', name).click();
  await page.keyboard.type(`${text}\n`);
}

export function workbenchTests() {
  test('shows the product, its determinant, its inverse and its meaning', async () => {
    const page = await open('?steps=scale:2,1,1;turn:0,0,1,90;move:1,2,3&v=1');
    expectClose(await cells(page, 'Product'), [0, -1, 0, 1, 2, 0, 0, 2, 0, 0, 1, 3, 0, 0, 0, 1]);
    expectClose(await cells(page, 'Inverse'), [0, 0.5, 0, -1, -1, 0, 0, 1, 0, 0, 1, -3, 0, 0, 0, 1]);
    expect((await facts(page)).Determinant).toBe('2');
    expect(await page.locator('.sentences').innerText()).toMatch(
      /moves by \(1, 2, 3\).*90° about the axis \(0, 0, 1\)/s,
    );

    await type(page, 'Step 1, z', '0');
    expect(await page.getByText('The matrix flattens space').isVisible()).toBe(true);
    expect(await named(page, 'table', 'Inverse').isVisible()).toBe(false);
  });

  test('finds no inverse for rows that depend on each other, though none is zero', async () => {
    const page = await open('?steps=matrix:1,4,7,0,2,5,8,0,3,6,9,0,0,0,0,1&v=1');
    expect((await facts(page)).Determinant).toBe('0');
    expect(await named(page, 'table', 'Inverse').isVisible()).toBe(false);
  });

  test('draws each column as an arrow of its own colour and name', async () => {
    const page = await open(`?steps=matrix:2,0,0,0,-1,1,0,0,1,-1,0,0,0.5,0.5,0,1&${fromAhead}&v=1`);
    const seen = await picture(page);
    const halfWay = { X: [1.5, 0.5], Y: [0, 1], Z: [1, 0] };
    for (const [index, [name, [x, y]]] of Object.entries(halfWay).entries()) {
      const cell = named(page, 'spinbutton', `Product, row 1, column ${index + 1}`);
      const color = (await cell.evaluate((input) => getComputedStyle(input).color)).match(/\d+/g).map(Number);
      expect(color.indexOf(Math.max(...color))).toBe(index);
      expectClose(seen.at(...pixelOf(seen, x, y)), color, 6);
      expect(await page.locator('.labels').getByText(name, { exact: true }).isVisible()).toBe(true);
    }
  });

  test('moves the drawn model by what is typed, and plays there from the identity', async () => {
    const page = await open(`?steps=move:0,0,0&${fromAhead}&v=1`);
    const across = async () => {
      const seen = await picture(page);
      return (centroid(seen.where(isOrange))[0] - seen.width / 2) / pixelsPerUnit(seen);
    };
    expectClose(await across(), 0, 0.05);
    await type(page, 'Step 1, x', '−4/2');
    expectClose(await across(), -2, 0.1);

    const slider = named(page, 'slider', 'From identity to result');
    await slider.click();
    expectClose(await translationOf(page), [-1, 0, 0], 0.03);
    expectClose(await across(), -1, 0.1);
    await slider.press('Home');
    expectClose(await translationOf(page), [0, 0, 0]);
    await named(page, 'button', 'Play').click();
    await expect.poll(() => translationOf(page), { timeout: 20_000 }).toEqual([-2, 0, 0]);
  });

  test('reorders, switches off and removes steps, and undoes each', async () => {
    const page = await open('?steps=move:1,0,0;turn:0,0,1,90&v=1');
    expectClose(await translationOf(page), [0, 1, 0]);
    await named(page, 'button', 'Step 1: later').click();
    expectClose(await translationOf(page), [1, 0, 0]);
    await named(page, 'checkbox', '2. Move').uncheck();
    expectClose(await translationOf(page), [0, 0, 0]);
    await named(page, 'button', 'Step 1: remove').click();
    expect(await page.locator('.step').count()).toBe(1);

    for (const expected of [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ]) {
      await page.keyboard.press('Control+z');
      expectClose(await translationOf(page), expected);
    }
    expect(await named(page, 'button', 'Undo').isDisabled()).toBe(true);
    await named(page, 'button', 'Redo').click();
    expectClose(await translationOf(page), [1, 0, 0]);
  });

  test('adds every kind of step, and each changes the picture', async () => {
    const page = await open(`?${fromAhead}&v=1`);
    let before = await picture(page);
    for (const kind of ['Move', 'Turn', 'Scale', 'Shear', 'Mirror', 'Matrix']) {
      await named(page, 'button', `Add a step: ${kind}`).click();
      if (kind === 'Matrix') await type(page, 'Step 6, row 2, column 2', '0.5');
      const after = await picture(page);
      expect(after.changedFrom(before), kind).toBeGreaterThan(1000);
      before = after;
    }
    expect((await facts(page)).Determinant).toBe('−0.75');
  });

  test('takes a drag of a cell or of an arrow as one edit', async () => {
    const page = await open(`?steps=move:1,0,0;scale:1,2,1&${fromAhead}&v=1`);
    await drag(named(page, 'spinbutton', 'Product, row 1, column 4'), -60);
    expectClose(await translationOf(page), [0.5, 0, 0]);
    const unit = pixelsPerUnit(await picture(page));
    await drag(named(page, 'button', 'The tip of X'), unit, -unit);
    expectClose((await cells(page, 'Product')).slice(0, 8), [2, 0, 0, 0.5, 1, 2, 0, 0]);

    await named(page, 'button', 'Undo').click();
    expectClose((await cells(page, 'Product')).slice(0, 8), [1, 0, 0, 0.5, 0, 2, 0, 0]);
    await named(page, 'button', 'Undo').click();
    expect(await stepTitles(page)).toEqual(['1. Move', '2. Scale']);
  });

  test('keeps its numbers when what is typed means nothing, and says why', async () => {
    const page = await open('?steps=turn:0,1,0,90&v=1');
    await type(page, 'Step 1, degrees', 'ninety');
    expect(await named(page, 'spinbutton', 'Step 1, degrees').getAttribute('aria-invalid')).toBe('true');
    expect((await cells(page, 'Product'))[2]).toBe(1);
    await page.keyboard.press('Escape');
    await type(page, 'Step 1, axis y', '0');
    expect(await page.getByText('An axis of zero length').isVisible()).toBe(true);
    await type(page, 'Step 1, axis x', '1e200');
    expect(await page.getByText('cannot be shown').first().isVisible()).toBe(true);
  });

  test('puts no roundoff in words, and calls no step a drift', async () => {
    const page = await open('?steps=move:2,0,0;turn:0,1,0,90;move:0,0,2&v=1');
    expect(await page.locator('.result-panel').innerText()).not.toMatch(/e[-−]1/);
    expect(await translationOf(page)).toEqual([0, 0, 0]);
    await go(page, '?steps=scale:1.02,1,1;turn:0,1,0,30&v=1');
    expect(await page.locator('.sentences').innerText()).not.toContain('drift');
    await go(page, '?steps=matrix:0.8712345,0.01,-0.5,0,0,1,0,0,0.5,0,0.8612345,0,0,0,0,1&v=1');
    expect(await page.locator('.sentences').innerText()).toContain('drift');
  });

  test('moves a ring along one axis by a key, however close the view', async () => {
    const page = await open('?steps=move:0.123,0.456,0.789&view=30,20,0.05,0.123,0.456,0.789&v=1');
    await named(page, 'button', 'The origin').press('ArrowRight');
    const [x, y, z] = await translationOf(page);
    expect(x).toBeGreaterThan(0.123);
    expect([y, z]).toEqual([0.456, 0.789]);
  });

  test('shows a lens as its frustum', async () => {
    const page = await open('?steps=matrix:1,0,0,0,0,1,0,0,0,0,-2,-1,0,0,-3,0&view=90,0,4,0,0,0&v=1');
    expect(await page.locator('.sentences').innerText()).toMatch(/90° vertical.*near 1, far 3/s);
    const seen = await picture(page);
    // From +X, what the lens sees lies to the right of its eye.
    const edges = seen.where(isNear([128, 52, 201]));
    expect(edges.length).toBeGreaterThan(500);
    expect(edges.every(([x]) => x > seen.width / 2)).toBe(true);
  });

  test('works by the keyboard alone', async () => {
    const page = await open(`?${fromAhead}&v=1`);
    async function tabTo(role, name, key = 'Tab') {
      const target = named(page, role, name);
      for (let presses = 0; !(await hasFocus(target)); presses++) {
        expect(presses, name).toBeLessThan(40);
        await page.keyboard.press(key);
      }
    }
    await tabTo('button', 'Add a step: Move');
    await page.keyboard.press('Enter');
    await tabTo('spinbutton', 'Step 1, y', 'Shift+Tab');
    await page.keyboard.type('1');
    await page.keyboard.press('Shift+ArrowUp');
    expectClose(await translationOf(page), [1, 1.5, 0]);

    await tabTo('button', 'The origin');
    await page.keyboard.press('Shift+ArrowLeft');
    const before = await picture(page);
    expectClose(await translationOf(page), [1 - 48 / pixelsPerUnit(before), 1.5, 0], 0.03);
    for (let presses = 0; presses < 4; presses++) await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Shift+ArrowRight');
    expect((await picture(page)).changedFrom(before)).toBeGreaterThan(1000);
  });
}
