// The built playground in Chromium, and what a user does with it.
import path from 'node:path';
import { decode } from 'fast-png';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, serve, webgpuCanvasFlags } from '../../../scripts/chromium.js';
import { root } from '../../../scripts/entries.js';

let server: { url: string; close(): void };
let browser: Browser;
let built: ReturnType<typeof build>;

/** The built site, by path. It stands in a folder, as on a shared host. */
export async function siteFiles() {
  built ??= build({ root: path.join(root, 'playground'), logLevel: 'warn', build: { write: false } });
  const { output } = await built;
  return Object.fromEntries(output.map((file) => [`/site/${file.fileName}`, file.code ?? file.source]));
}

/** Builds the site and starts Chromium, once for all the tests. */
export function useSite() {
  beforeAll(async () => {
    server = await serve(await siteFiles());
    browser = await launchChromium(webgpuCanvasFlags);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });
}

export const phone = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

/** Opens `route` afresh. The test fails if the page logs an error or asks another host for anything. */
export async function open(route, { before = undefined, ...options } = {}) {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, permissions, ...options });
  const faults = [];
  page.setDefaultTimeout(30_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    // A GPU reports a bad call as a warning.
    if (message.type() === 'error' || /INVALID_|\[Invalid /.test(message.text())) faults.push(message.text());
  });
  await page.route(
    (url) => !url.href.startsWith(server.url),
    (request) => {
      faults.push(`asked for ${request.request().url()}`);
      return request.abort();
    },
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await go(page, route);
  return page;
}

export async function go(page, route) {
  await page.goto(new URL(route.startsWith('http') ? route : `site/#/${route}`, server.url).href);
  await settle(page);
}

/** Waits for the page to draw what it was last told. */
export function settle(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export const named = (page, role, name) => page.getByRole(role, { name, exact: true });

export async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags the mouse so many pixels from the middle of `locator`. */
export async function drag(locator, right, down = 0) {
  const page = locator.page();
  const [x, y] = await middleOf(locator);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await page.mouse.up();
  await settle(page);
}

/** Draws a finger so many pixels from `aside` right of the middle of `locator`, and rests it before it lifts. */
export async function swipe(locator, right, down = 0, aside = 0) {
  const page = locator.page();
  const [middle, y] = await middleOf(locator);
  const x = middle + aside;
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  for (const part of [0.04, 0.08, 0.12, 0.2, 0.5, 1]) {
    await touch('touchMove', { x: x + part * right, y: y + part * down });
  }
  await page.waitForTimeout(150);
  await touch('touchEnd');
  await settle(page);
}

export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('Control+v');
}

export const said = (page, text) => page.getByRole('status').getByText(text).innerText();
export const hasFocus = (locator) => locator.evaluate((node) => node === document.activeElement);
export const stepTitles = (page) => page.locator('.step .checkbox').allInnerTexts();

/** The numbers in a text, which may have true minus signs. */
export const numbersIn = (text) => (text.replaceAll('−', '-').match(/-?\d+(\.\d+)?(e-?\d+)?/g) ?? []).map(Number);

/** The page's lists of names and values, as one record. */
export async function facts(page) {
  await settle(page);
  const rows = page.locator('.facts > div');
  return Object.fromEntries(
    await rows.evaluateAll((all) => all.map((row) => [...row.children].map((part) => part.textContent))),
  );
}

/** The cells of a matrix on the page, row by row. */
export async function cells(page, name) {
  await settle(page);
  const all = named(page, 'table', name).locator('td');
  const texts = await all.evaluateAll((each) =>
    each.map((cell) => cell.querySelector('input')?.value ?? cell.textContent),
  );
  return numbersIn(texts.join(' '));
}

export async function translationOf(page) {
  return (await cells(page, 'Product')).filter((_, cell) => cell % 4 === 3 && cell < 12);
}

const canvasAlone = '.stage > :not(.surface), .surface::before, .surface::after { visibility: hidden }';

/** What one of the page's canvases shows. Each `test` takes a pixel's red, green and blue. */
export async function picture(page, index = 0) {
  await settle(page);
  const clip = await page.locator('.surface').nth(index).boundingBox();
  const { width, height, channels, data } = decode(await page.screenshot({ clip, style: canvasAlone }));
  const at = (x, y) => {
    const start = (Math.floor(y) * width + Math.floor(x)) * channels;
    return [data[start], data[start + 1], data[start + 2]];
  };
  const where = (test) => {
    const found = [];
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (test(at(x, y), x, y)) found.push([x, y]);
    return found;
  };
  return {
    width,
    height,
    at,
    where,
    /** How many pixels plainly differ from those of `other`. */
    changedFrom: (other) => where((color, x, y) => !isNear(other.at(x, y), 16)(color)).length,
  };
}

export function isNear(wanted, tolerance = 6) {
  return (color) => color.every((part, index) => Math.abs(part - wanted[index]) <= tolerance);
}

export const isColorful = (color) => Math.max(...color) - Math.min(...color) > 40;
/** The block character's face and sleeves. */
export const isOrange = ([red, green, blue]) => red > green + 12 && green > blue + 20 && green > 0.62 * red;

export function centroid(pixels) {
  return [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
}

/** Whether anything that the selector `first` finds lies over anything that `second` does. */
export function overlaps(page, first, second) {
  return page.evaluate(
    (selectors) => {
      const [some, others] = selectors.map((each) =>
        Array.from(document.querySelectorAll(each), (node) => node.getBoundingClientRect()),
      );
      return some.some((a) =>
        others.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
      );
    },
    [first, second],
  );
}
