// What a user does on the Character page.
import { readFileSync } from 'node:fs';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { expect } from 'vitest';
import { validationErrors } from '../../gltf/validate.js';
import { middleOf, named, open, settle } from '../playground/site.js';

/** Small and paused, since the picture is drawn in software. */
export async function openCharacter(options = {}) {
  const page = await open('character', { viewport: { width: 1000, height: 460 }, reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(90_000);
  await idle(page);
  return page;
}

export async function idle(page) {
  await page.locator('.studio[aria-busy=false]').waitFor();
  await settle(page);
}

/** Drags files or folders from the disk onto `target`, and does not wait for them to open. */
export async function startDrop(page, files, target = page.locator('.surface')) {
  const [x, y] = await middleOf(target);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x, y, data });
}

/** Gives what the page then says. Each message is recorded, since one may fade before a slow test reads it. */
export async function drop(page, files, target = undefined) {
  const heard = await page.getByRole('status').evaluateHandle((status) => ({
    text: new Promise((done) =>
      new MutationObserver(() => status.textContent && done(status.textContent)).observe(status, { childList: true }),
    ),
  }));
  await startDrop(page, files, target);
  const text = await heard.evaluate((each) => each.text);
  await idle(page);
  return text;
}

export async function choose(page, menu, label) {
  await named(page, 'combobox', menu).selectOption({ label });
  await idle(page);
}

export const chosen = (page, menu) =>
  named(page, 'combobox', menu).evaluate((select) => select.selectedOptions[0].text);

export async function play(page, clip) {
  await named(page, 'radio', clip).check();
  await idle(page);
}

export async function slide(page, slider, value) {
  await named(page, 'slider', slider).fill(String(value));
  await settle(page);
}

/** Where a ring is in the picture, in pixels. */
export async function ringAt(page, name) {
  await settle(page);
  return named(page, 'button', name).evaluate(({ style }) => [style.left, style.top].map(Number.parseFloat));
}

/** The downloaded file, which must be valid glTF. `placeOf` gives a joint's place at the end of a clip. */
export async function download(page, { validates = true } = {}) {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /^Download/ }).press('Enter'),
  ]);
  const bytes = readFileSync(await saved.path());
  if (validates) expect(await validationErrors(bytes)).toEqual([]);
  const model = await loadModel(bytes);
  const figure = new ModelInstance(model);
  const placeOf = (clip, joint, time = 1e6) => {
    figure.pose({ clip, time });
    return vec3.load(figure.worldMatrix(joint), 12);
  };
  return { name: saved.suggestedFilename(), bytes, model, clips: model.clips.map(({ name }) => name), placeOf };
}

/** The value of every control. */
export const controls = (page) =>
  page
    .locator('.studio :is(select, input)')
    .evaluateAll((all) => all.map((each) => `${each.ariaLabel} ${each.value} ${each.checked}`));
