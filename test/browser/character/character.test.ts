import { readFileSync } from 'node:fs';
import path from 'node:path';
import { vec2, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { hasReference, referencePath } from '../../../scripts/reference.js';
import { jsonOf } from '../../gltf/validate.js';
import {
  centroid,
  drag,
  hasFocus,
  isColorful,
  isOrange,
  named,
  open,
  overlaps,
  phone,
  picture,
  siteFiles,
  swipe,
  useSite,
} from '../playground/site.js';
import {
  choose,
  chosen,
  controls,
  download,
  drop,
  idle,
  openCharacter,
  play,
  ringAt,
  slide,
  startDrop,
} from './actions.js';
import { onDisk, raisedArm, sign, snake } from './samples.js';

useSite();

const ownClips = ['Walk', 'Run', 'Idle', 'Wave', 'Squat'];
const heading = (page, name) => named(page, 'heading', name);
const inLeftHalf = (seen) => seen.where((color, x) => x < seen.width / 2 && isColorful(color)).length;

test('only this page fetches three.js', async () => {
  const files = await siteFiles();
  const hasThree = (file) => String(files[file]).includes('THREE.WebGLRenderer');
  const page = await open('', { viewport: { width: 600, height: 400 }, reducedMotion: 'reduce' });
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname));
  await named(page, 'link', 'Lessons').click();
  expect((await fetched()).filter(hasThree)).toEqual([]);
  await named(page, 'link', 'Character').click();
  await idle(page);
  expect((await fetched()).filter(hasThree)).toHaveLength(1);
});

test('opens with a mannequin whose clips play and scrub by keyboard, and that can be downloaded', async () => {
  const page = await openCharacter();
  const start = await picture(page);
  expect(start.where(isOrange).length).toBeGreaterThan(2000);
  await named(page, 'checkbox', 'Show the skeleton').press('Space');
  expect((await picture(page)).changedFrom(start)).toBeGreaterThan(300);

  await named(page, 'radio', 'Walk').press('ArrowDown');
  await idle(page);
  expect(await hasFocus(named(page, 'radio', 'Run'))).toBe(true);
  const time = named(page, 'slider', 'Time');
  const foot = await ringAt(page, 'Left foot');
  for (let press = 0; press < 5; press++) await time.press('PageUp');
  expect(await time.getAttribute('aria-valuetext')).toBe('0.35 / 0.70 s');
  expect(vec2.distance(await ringAt(page, 'Left foot'), foot)).toBeGreaterThan(20);
  await time.press('Space');
  await expect.poll(() => time.inputValue(), { timeout: 60_000 }).not.toBe('0.35');
  await named(page, 'button', 'Pause').press('Enter');

  const framesAsked = await page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const ask = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (work) => ++count && ask(work);
    await new Promise((done) => ask(() => ask(done)));
    return count;
  });
  expect(framesAsked).toBe(0);

  const { name, clips, placeOf } = await download(page);
  expect([name, clips]).toEqual(['Mannequin.glb', ownClips]);
  expect(placeOf('Squat', 'Hips', 1.2)[1]).toBeLessThan(0.6);
  expect(vec3.distance(placeOf('Squat', 'LeftFoot', 1.2), placeOf('Squat', 'LeftFoot', 0))).toBeLessThan(1e-3);
});

test('plays a dropped motion beside its source, takes other bones, and downloads what it shows', async () => {
  const page = await openCharacter();
  expect(await drop(page, onDisk({ 'Salute.BVH': raisedArm() }))).toBe('Added 1 clip from Salute.BVH.');
  expect(await page.locator('.labels span').allInnerTexts()).toEqual(['Mannequin.glb', 'Salute.BVH']);
  await named(page, 'slider', 'Time').press('End');
  expect(inLeftHalf(await picture(page))).toBeGreaterThan(200);
  const rise = async () => (await ringAt(page, 'Right hand'))[1] - (await ringAt(page, 'Left hand'))[1];
  expect(await rise()).toBeGreaterThan(30);
  expect(await chosen(page, 'Left lower arm of the source')).toBe('LeftForeArm');
  expect(await chosen(page, 'Left lower arm of the character')).toBe('LeftLowerArm');

  const armOf = ({ placeOf }, side) =>
    vec3.normalize(vec3.subtract(placeOf('Salute', `${side}Hand`), placeOf('Salute', `${side}UpperArm`)));
  const first = await download(page);
  expect([first.name, first.clips]).toEqual(['Mannequin-animated.glb', [...ownClips, 'Salute']]);
  expect(armOf(first, 'Left')[1]).toBeGreaterThan(0.99);
  expect(first.placeOf('Salute', 'Hips')[2]).toBeGreaterThan(0.9);

  await choose(page, 'Left upper arm of the source', 'None');
  expect(await page.getByText('no left upper arm was found').isVisible()).toBe(true);
  expect(await chosen(page, 'Left upper arm of the source')).toBe('Missing');
  for (const [bone, joint] of [
    ['upper arm', 'Arm'],
    ['lower arm', 'ForeArm'],
    ['hand', 'Hand'],
  ]) {
    await choose(page, `Left ${bone} of the source`, `Right${joint}`);
    await choose(page, `Right ${bone} of the source`, `Left${joint}`);
  }
  await named(page, 'checkbox', 'Keep them on the spot').check();
  await idle(page);
  expect(await rise()).toBeLessThan(-30);
  const swapped = await download(page);
  expect(armOf(swapped, 'Right')[1]).toBeGreaterThan(0.99);
  expect(Math.abs(swapped.placeOf('Salute', 'Hips')[2])).toBeLessThan(0.05);

  await named(page, 'button', 'Undo my picks').click();
  await idle(page);
  expect(await rise()).toBeGreaterThan(30);

  // A download is a character, or motions, like any other file.
  const [again] = onDisk({ 'again.glb': first.bytes });
  expect(await drop(page, [again], heading(page, 'Motions'))).toMatch(/^Added 6 clips from again.glb/);
  await named(page, 'checkbox', 'Add Run to the download').uncheck();
  expect((await download(page)).clips).toEqual([
    ...ownClips,
    'Salute',
    'Walk_2',
    'Idle_2',
    'Wave_2',
    'Squat_2',
    'Salute_2',
  ]);
  expect(await drop(page, [again])).toBe('again.glb (2) is now the character.');
}, 300_000);

test('draws a .gltf that is dropped as a folder with its texture and its morphs, and fetches none that it names', async () => {
  const page = await openCharacter();
  const [gltf] = onDisk(sign());
  expect(await drop(page, [gltf])).toMatch(/^sign.gltf did not open\..*sign\.bin.*together with the files/);
  expect(await drop(page, [path.dirname(gltf)])).toBe('sign.gltf is now the character.');
  const isMagenta = ([red, green, blue]) => red > 150 && green < 90 && blue > 150;
  const isCyan = ([red, green, blue]) => red < 90 && green > 150 && blue > 150;
  const wide = await picture(page);
  expect(centroid(wide.where(isMagenta))[1]).toBeLessThan(centroid(wide.where(isCyan))[1] - 50);
  await named(page, 'slider', 'Time').press('End');
  expect((await picture(page)).where(isCyan).length / wide.where(isCyan).length).toBeCloseTo(0.5, 1);
  expect((await download(page)).model.images[0].bytes).toEqual(sign()['textures/face.png']);

  // The test's own server would answer 404, which the browser logs, and `open` fails on.
  const [far, buffer] = onDisk(sign(new URL('/far.png', page.url()).href));
  expect(await drop(page, [far, buffer])).toMatch(/opened, but .*far\.png/);
  expect((await picture(page)).where(isCyan)).toEqual([]);
});

test('gives each .gltf of a folder its own files, though others there have their names', async () => {
  const page = await openCharacter();
  const own = Object.entries(sign());
  const [licence] = onDisk({
    'licence.txt': 'Free',
    ...Object.fromEntries(own.map(([name, contents]) => [`first/${name}`, contents])),
    ...Object.fromEntries(
      Object.entries(sign('../shared/face.png')).map(([name, contents]) => [`second/${name}`, contents]),
    ),
    'second/textures/face.png': 'Not an image',
    'shared/face.png': sign()['textures/face.png'],
  });
  expect(await drop(page, [path.dirname(licence)])).toBe(
    'sign.gltf is now the character. sign.gltf (2) is now the character.',
  );
  await page.reload();
  await idle(page);
  for (const name of ['sign.gltf', 'sign.gltf (2)']) {
    await choose(page, 'Character', name);
    expect((await download(page)).model.images[0].bytes).toEqual(sign()['textures/face.png']);
  }
});

test('blends two clips, reaches for a ring, and keeps the feet on a tilted ground', async () => {
  const page = await openCharacter();
  await play(page, 'Wave');
  const waving = await ringAt(page, 'Right hand');
  await play(page, 'Idle');
  const resting = await ringAt(page, 'Right hand');
  await choose(page, 'Second clip', 'Wave');
  const [, between] = await ringAt(page, 'Right hand');
  expect(between).toBeGreaterThan(waving[1] + 20);
  expect(between).toBeLessThan(resting[1] - 20);
  await named(page, 'slider', 'Its share').press('End');
  expect(vec2.distance(await ringAt(page, 'Right hand'), waving)).toBeLessThan(0.1);
  await choose(page, 'Second clip', 'None');

  await drag(named(page, 'button', 'Right hand'), -25, -70);
  const held = vec2.add(resting, [-25, -70]);
  expect(vec2.distance(await ringAt(page, 'Right hand'), held)).toBeLessThan(1);
  await slide(page, 'Time', 1);
  expect(vec2.distance(await ringAt(page, 'Right hand'), held)).toBeLessThan(1);
  await named(page, 'button', 'Let go').click();
  await slide(page, 'Time', 0);
  expect(await ringAt(page, 'Right hand')).toEqual(resting);

  const feet = async () => [(await ringAt(page, 'Left foot'))[1], (await ringAt(page, 'Right foot'))[1]];
  const level = await feet();
  await named(page, 'button', 'Left foot').press('Shift+ArrowUp');
  expect((await feet())[0]).toBeCloseTo(level[0] - 48, 0);
  await page.keyboard.press('Escape');
  expect(await feet()).toEqual(level);

  // The feet are 0.1 either side of the middle, and the picture shows 2.5 from top to bottom.
  const pixels = (0.1 * Math.tan(Math.PI / 6) * (await picture(page)).height) / 2.5;
  await named(page, 'slider', 'Tilt the ground sideways').press('End');
  const [left, right] = await feet();
  expect(Math.abs(level[0] - left - pixels)).toBeLessThan(2);
  expect(Math.abs(right - level[1] - pixels)).toBeLessThan(2);
  await named(page, 'checkbox', 'Plant the feet').uncheck();
  expect(await feet()).toEqual(level);
});

test('loses nothing to a wrong file, another page or a reload', async () => {
  const page = await openCharacter();
  await drop(page, onDisk({ 'salute.bvh': raisedArm() }));
  await choose(page, 'Left hand of the source', 'None');
  await choose(page, 'Second clip', 'Squat');
  await slide(page, 'Time', 0.6);
  await slide(page, 'Tilt the ground uphill', 12);
  await named(page, 'button', 'Right hand').press('ArrowUp');
  const state = async () => [await controls(page), await ringAt(page, 'Left hand'), await ringAt(page, 'Right hand')];
  const before = await state();

  const { bytes } = await download(page);
  for (const [name, contents, message] of [
    ['<b>notes.txt', 'Hello', /^<b>notes.txt did not open. A character is a .glb/],
    ['empty.vrm', '', /^empty.vrm did not open. The file is empty.$/],
    ['half.glb', bytes.subarray(0, 5000), /^half.glb did not open. The file is cut off/],
    ['half.bvh', raisedArm().slice(0, 300), /^half.bvh did not open. Line \d+/],
    ['photo.fbx', sign()['textures/face.png'], /^photo.fbx did not open. It is cut off, damaged, or not FBX/],
  ]) {
    expect(await drop(page, onDisk({ [name]: contents }))).toMatch(message);
    expect(await state(), name).toEqual(before);
  }

  expect(await drop(page, onDisk({ 'snake.bvh': snake() }))).toMatch(
    /^snake.bvh does not look like a humanoid: no hips/,
  );
  expect((await download(page)).clips).toEqual([...ownClips, 'salute']);
  expect(await page.getByRole('status').innerText()).toMatch(/The clips of snake.bvh were left out/);
  await named(page, 'button', 'Remove snake.bvh').click();
  await idle(page);
  expect(await state()).toEqual(before);

  await named(page, 'link', 'Lessons').click();
  await page.goBack();
  await idle(page);
  expect(await state()).toEqual(before);
  await page.reload();
  await idle(page);
  expect(await state()).toEqual(before);
}, 300_000);

test('shows long work, answers meanwhile, and goes on after it is cancelled', async () => {
  const page = await openCharacter();
  // Six hours of capture, which are still being opened when the button is pressed.
  await startDrop(page, onDisk({ 'long.bvh': raisedArm(20_000) }));
  await named(page, 'progressbar', 'Progress').waitFor();
  await named(page, 'button', 'Cancel').press('Enter');
  await idle(page);
  expect(await page.getByText('long.bvh').count()).toBe(0);
  expect(await hasFocus(page.locator('body'))).toBe(false);
  await drop(page, onDisk({ 'salute.bvh': raisedArm() }));
  expect((await download(page)).clips).toEqual([...ownClips, 'salute']);
});

test('tells of a wrong file that comes with a model, or before more work, or before a cancel', async () => {
  const page = await openCharacter();
  const [dae, empty, salute, long] = onDisk({
    'walk.dae': '<COLLADA/>',
    'empty.vrm': '',
    'salute.bvh': raisedArm(),
    'long.bvh': raisedArm(4000),
  });
  const status = () => page.getByRole('status').innerText();
  const [own] = onDisk({ 'own.glb': (await download(page)).bytes });
  expect(await drop(page, [own, dae])).toMatch(/^walk.dae did not open. A character is/);

  await startDrop(page, [empty, long]);
  await page.getByText('Opening long.bvh').waitFor();
  await startDrop(page, [salute]);
  await named(page, 'radio', 'salute').waitFor();
  await idle(page);
  expect(await status()).toBe('empty.vrm did not open. The file is empty. Added 1 clip from salute.bvh.');

  await named(page, 'button', 'Remove long.bvh').click();
  await idle(page);
  const before = await controls(page);
  // Pressed from within the page, so that the fitting cannot end first.
  await page.locator('.work').evaluate((bar) => {
    const cancel = () => bar.textContent.includes('Fitting long') && bar.querySelector('button').click();
    new MutationObserver(cancel).observe(bar.querySelector('p'), { childList: true });
  });
  await drop(page, [empty, long]);
  expect(await status()).toBe('empty.vrm did not open. The file is empty. Cancelled.');
  expect(await controls(page)).toEqual(before);
}, 300_000);

test('keeps the keyboard’s place when a file arrives', async () => {
  const page = await openCharacter();
  const files = onDisk({ 'salute.bvh': raisedArm() });
  await drop(page, files);
  for (const control of [
    named(page, 'combobox', 'Character'),
    named(page, 'combobox', 'Second clip'),
    named(page, 'combobox', 'Neck of the character'),
    named(page, 'slider', 'Time'),
    page.locator('.file', { hasText: 'salute.bvh 1 clip' }).getByRole('checkbox'),
  ]) {
    await control.focus();
    await drop(page, files);
    expect(await hasFocus(control), String(control)).toBe(true);
  }
  await named(page, 'radio', 'Wave').focus();
  await drop(page, onDisk(sign()));
  expect(await hasFocus(named(page, 'radio', 'Rest pose'))).toBe(true);
});

test('keeps a pick whose joint the arrow keys pass over in another menu', async () => {
  const page = await openCharacter();
  await choose(page, 'Upper chest of the character', 'Chest');
  const spine = named(page, 'combobox', 'Spine of the character');
  await spine.press('ArrowDown');
  await idle(page);
  expect(await chosen(page, 'Spine of the character')).toBe('Chest');
  expect(await chosen(page, 'Upper chest of the character')).not.toBe('Chest');
  await spine.press('ArrowUp');
  await idle(page);
  expect(await chosen(page, 'Upper chest of the character')).toBe('Chest');
});

test('fits a phone, in the dark, and takes a finger', async () => {
  const page = await openCharacter({ ...phone, colorScheme: 'dark' });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), named(page, 'button', 'Add motions…').tap()]);
  await chooser.setFiles(onDisk({ [`${'a_long_name_'.repeat(8)}.bvh`]: raisedArm() }));
  await idle(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
  const seen = await picture(page);
  expect(Math.max(...seen.at(4, 4))).toBeLessThan(30);
  expect(inLeftHalf(seen)).toBeGreaterThan(200);
  expect(await overlaps(page, '.handle', '.view-buttons')).toBe(false);

  const hand = await ringAt(page, 'Right hand');
  await swipe(named(page, 'button', 'Right hand'), 25, 25);
  expect(vec2.distance(await ringAt(page, 'Right hand'), vec2.add(hand, [25, 25]))).toBeLessThan(1);
  const before = await controls(page);
  await swipe(named(page, 'slider', 'Tilt the ground sideways'), 0, -150);
  expect(await controls(page)).toEqual(before);
  await named(page, 'button', 'Play').tap();
  await swipe(named(page, 'slider', 'Time'), 0, 100);
  expect(await named(page, 'button', 'Pause').isVisible()).toBe(true);
});

test('retargets and downloads without WebGL', async () => {
  const page = await openCharacter({ before: 'HTMLCanvasElement.prototype.getContext = () => null' });
  expect(await page.getByText('needs WebGL 2').isVisible()).toBe(true);
  await drop(page, onDisk({ 'salute.bvh': raisedArm() }));
  expect((await download(page)).clips).toEqual([...ownClips, 'salute']);
});

describe.skipIf(!hasReference)('with real files', () => {
  const rigs = (...names) => names.map((name) => referencePath('rigs', name));

  test('a VRM takes motions of every format in one drop, and is still a VRM', async () => {
    const page = await openCharacter();
    await drop(page, rigs('mixamo.fbx', 'cmu.bvh', 'test.vrma', 'sample.vrm', 'mixamo.glb'));
    expect(await chosen(page, 'Character')).toBe('sample.vrm');
    expect(await chosen(page, 'Left lower arm of the source')).toBe('LeftForeArm');
    expect(inLeftHalf(await picture(page))).toBeGreaterThan(1000);
    const { bytes, clips } = await download(page);
    expect(clips).toEqual(expect.arrayContaining(['test', 'cmu', 'mixamo']));
    expect(clips.length).toBeGreaterThan(3);
    expect(jsonOf(bytes).extensions).toEqual(jsonOf(readFileSync(rigs('sample.vrm')[0])).extensions);
  }, 300_000);

  test('a compressed character takes the mannequin’s clips, and a fox says why it cannot', async () => {
    const page = await openCharacter();
    await drop(page, [referencePath('models', 'RiggedFigure-draco.glb')]);
    await page.locator('summary', { hasText: 'Mannequin.glb' }).press('Enter');
    await play(page, 'Wave');
    expect((await ringAt(page, 'Right hand'))[1]).toBeLessThan((await ringAt(page, 'Left hand'))[1] - 40);

    await drop(page, [referencePath('models', 'Fox.glb')]);
    expect((await picture(page)).where(isColorful).length).toBeGreaterThan(1000);
    expect(await page.locator('.handle:visible').count()).toBe(0);
    expect(await drop(page, rigs('cmu.bvh'))).toMatch(/^Fox.glb does not look like a humanoid/);
  });
});
