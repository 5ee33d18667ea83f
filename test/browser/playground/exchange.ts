import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import { startDrop } from '../character/actions.js';
import { onDisk, sign } from '../character/samples.js';
import { cells, centroid, go, isOrange, middleOf, named, numbersIn, open, paste, picture, said } from './site.js';
import { fromAhead, pixelsPerUnit } from './workbench.js';

const markup = '<img src=x onerror=alert(1)><b>bold';
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Drags files, given by name and contents, from the desktop onto the top bar. */
async function drop(page, contents) {
  const folder = await mkdtemp(path.join(tmpdir(), 'trihedron-drop-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, bytes] of Object.entries(contents)) await writeFile(path.join(folder, name), bytes);
  const data = {
    items: [],
    files: Object.keys(contents).map((name) => path.join(folder, name)),
    dragOperationsMask: 1,
  };
  const [x, y] = await middleOf(page.locator('.masthead'));
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x, y, data });
}

/** A right triangle, 10 on a side, with a green image. */
function triangleFiles({ name = 'triangle.gltf', image = 'green.png' } = {}) {
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: image }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [10, 10, 0] },
      { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: 'VEC2' },
    ],
    bufferViews: [{ buffer: 0, byteLength: 60 }],
    buffers: [{ uri: 'triangle.bin', byteLength: 60 }],
  };
  return {
    'triangle.bin': new Float32Array([0, 0, 0, 10, 0, 0, 0, 10, 0, 0, 0, 1, 0, 0, 1]),
    'green.png': encode({ width: 1, height: 1, data: new Uint8Array([0, 255, 0, 255]) }),
    [name]: JSON.stringify(json),
  };
}

export function exchangeTests() {
  test('the address and the copied link bring back the same bench', async () => {
    const page = await open('');
    await named(page, 'button', 'Add a step: Shear').click();
    await named(page, 'checkbox', '2. Turn').uncheck();
    await named(page, 'button', 'Zoom out').click();
    await named(page, 'textbox', 'Note').fill('Why & how? 100% #1');
    await named(page, 'button', 'Copy link').click();
    await said(page, 'on the clipboard');
    const link = await clipboard(page);
    expect(link).toMatch(/&v=1$/);
    await page.waitForURL(link);

    const [product, seen] = [await cells(page, 'Product'), await picture(page)];
    const other = await open(link);
    expect(await cells(other, 'Product')).toEqual(product);
    expect(await named(other, 'textbox', 'Note').inputValue()).toBe('Why & how? 100% #1');
    expectClose(centroid((await picture(other)).where(isOrange)), centroid(seen.where(isOrange)), 0.5);
  });

  test('a damaged link gives a message and a working page', async () => {
    const page = await open('?steps=move:1,2');
    expect(await said(page, 'could not be read')).toContain('cut short');
    expect((await picture(page)).where(isOrange).length).toBeGreaterThan(1000);
    await named(page, 'button', 'Add a step: Move').click();
    await page.waitForURL(/move:1,0,0&v=1$/);
    await go(page, '?steps=move:1,2,3&v=7');
    expect(await said(page, 'could not be read')).toContain('its version is “7”');
  });

  test('text from a link, a paste or a file stays text', async () => {
    const page = await open(`?note=${encodeURIComponent(`</textarea>${markup}`)}&v=1`);
    const expectNoMarkup = async () => expect(await page.locator('main img, main b').count()).toBe(0);
    expect(await named(page, 'textbox', 'Note').inputValue()).toBe(`</textarea>${markup}`);
    await expectNoMarkup();
    await go(page, `?steps=${encodeURIComponent(markup)}&v=1`);
    expect(await said(page, 'could not be read')).toContain(markup);
    await expectNoMarkup();
    await paste(page, markup);
    await said(page, 'No matrix was read');
    await expectNoMarkup();
    await drop(page, triangleFiles({ name: `${markup}.gltf` }));
    await page.getByText(`${markup}.gltf: 1 triangle`).waitFor();
    await expectNoMarkup();
  });

  test('a matrix is pasted from any printer, brought into view, and undone', async () => {
    const page = await open('?steps=scale:3,3,3&v=1');
    const rows = [0, -1, 0, 700, 1, 0, 0, 80, 0, 0, 1, 9, 0, 0, 0, 1];
    for (const text of [
      'matrix3d(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 700, 80, 9, 1)',
      'array([[  0.,  -1.,   0., 700.],\n  [  1.,   0.,   0.,  80.],\n  [  0.,   0.,   1.,   9.],\n  [  0.,   0.,   0.,   1.]])',
      '0\t1\t0\t0\r\n-1\t0\t0\t0\r\n0\t0\t1\t0\r\n700\t80\t9\t1\r\n',
    ]) {
      await paste(page, text);
      expectClose(await cells(page, 'Product'), rows);
      expect((await picture(page)).where(isOrange).length).toBeGreaterThan(1000);
      await page.keyboard.press('Control+z');
      expect((await cells(page, 'Product'))[0]).toBe(3);
    }
    await page.keyboard.press('Control+Shift+z');
    await named(page, 'combobox', 'Pasted axes').selectOption('Blender');
    expectClose(await cells(page, 'Product'), [0, 0, 1, 700, 0, 1, 0, 9, -1, 0, 0, -80, 0, 0, 0, 1]);
  });

  test('a paste that could be rows or columns is said to be a guess', async () => {
    const page = await open('');
    await paste(page, '0 1 0 -1 0 0 0 0 1');
    await said(page, 'That is a guess');
    expect((await cells(page, 'Product'))[1]).toBe(-1);
    await named(page, 'combobox', 'Pasted layout').selectOption('row-major-3x3');
    expect((await cells(page, 'Product'))[1]).toBe(1);
  });

  test('the code is copied in the chosen language, layout and axes', async () => {
    const page = await open('?steps=turn:0,0,1,90;move:1,2,3&v=1');
    async function copy(choices) {
      for (const [name, label] of Object.entries(choices)) await named(page, 'combobox', name).selectOption({ label });
      await named(page, 'button', 'Copy the code').click();
      await expect.poll(() => clipboard(page)).toBe(await named(page, 'region', 'Code').textContent());
      return clipboard(page);
    }
    expect(await copy({})).toContain('mat4.fromRows([\n  [0, -1, 0, 1],');
    expect(await copy({ Language: 'GLSL' })).toContain('mat4(\n  0.0, 1.0, 0.0, 0.0,');
    expect(await copy({ Language: 'HLSL' })).toContain('float4x4(\n  0.0, -1.0, 0.0, 1.0,');

    // Chromium's own reading of the CSS is the reference.
    const css = (await copy({ Language: 'CSS' })).match(/matrix3d\(.*\)/s)[0];
    const moved = await page.evaluate((text) => new DOMMatrix(text).transformPoint({ x: 1, y: 0, z: 0 }).toJSON(), css);
    expect(moved).toEqual({ x: 1, y: 3, z: 3, w: 1 });

    const numpy = await copy({ Language: 'NumPy', Layout: 'row-major-3x4', Axes: 'Unity' });
    expectClose(numbersIn(numpy.split('np.array')[1]), [0, 1, 0, -1, -1, 0, 0, 2, 0, 0, 1, 3]);
    await named(page, 'combobox', 'Layout').selectOption('ode');
    expect(await page.getByText('cannot hold a translation').isVisible()).toBe(true);
    expect(await named(page, 'button', 'Copy the code').isDisabled()).toBe(true);
  });

  test('what is copied pastes back as the same matrix', async () => {
    const page = await open('?steps=scale:2,1,3;turn:1,2,3,40&v=1');
    const product = await cells(page, 'Product');
    for (const [button, choices] of [
      ['Copy link', {}],
      ['Copy the code', { Language: 'Trihedron, step by step', Axes: 'Unity' }],
      ['Copy the code', { Language: 'Trihedron' }],
      ['Copy the code', { Language: 'GLSL', Layout: 'padded-3x3', Axes: 'Unreal, actors' }],
      ['Copy the code', { Language: 'CSS', Layout: 'scale-column' }],
      ['Copy the code', { Language: 'NumPy', Layout: 'column-major', Axes: 'Blender' }],
    ]) {
      for (const [name, label] of Object.entries(choices)) await named(page, 'combobox', name).selectOption({ label });
      await named(page, 'button', button).click();
      await said(page, 'on the clipboard');
      await named(page, 'button', 'Add a step: Move').click();
      await page.keyboard.press('Control+v');
      expect(await cells(page, 'Product'), JSON.stringify(choices)).toEqual(product);
    }
  });

  test('a paste in an engine’s axes says whose axes are shown, and a lens stays that lens', async () => {
    const page = await open('');
    await named(page, 'combobox', 'Pasted axes').selectOption('Unity');
    await paste(page, '0.86603\t0.00000\t0.50000\t0\n0\t1\t0\t0\n-0.50000\t0.00000\t0.86603\t0\n0\t0\t0\t1');
    expect(await said(page, 'Read as')).toContain(
      'glTF’s axes, not those of Unity, where it turns 30° about (0, 1, 0)',
    );
    await paste(page, '1 0 0 0\n0 1 0 0\n0 0 -2 -3\n0 0 -1 0');
    await named(page, 'combobox', 'Pasted axes').selectOption('Blender');
    expect(await cells(page, 'Product')).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -3, 0, 0, -1, 0]);
  });

  test('a note that came with the link is shown whole', async () => {
    const page = await open(`?note=${'A+long+question.+'.repeat(30)}&v=1`);
    expect(await named(page, 'textbox', 'Note').evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  });

  test('a dropped glTF stands on the grid, with its image', async () => {
    const page = await open(`?${fromAhead}&v=1`);
    await drop(page, triangleFiles());
    await page.getByText('triangle.gltf: 1 triangle,').waitFor();
    const seen = await picture(page);
    const green = seen.where(([red, green, blue]) => green > 150 && red + blue < 20);
    // It is scaled to 2 on a side. The arrows cover a little of it.
    expectClose(green.length / pixelsPerUnit(seen) ** 2, 2, 0.15);

    await named(page, 'button', 'Block character').click();
    expect((await picture(page)).where(isOrange).length).toBeGreaterThan(1000);
  });

  test('a dropped folder opens, by the paths of its files', async () => {
    const page = await open('');
    const [gltf] = onDisk({ ...sign(), 'old/face.png': 'Not an image', 'old/sign.bin': '' });
    await startDrop(page, [path.dirname(gltf)]);
    await page.getByText(/^sign\.gltf: 2 triangles,/).waitFor();
    expect(await page.getByRole('status').innerText()).toBe('');
  });

  test('a file that is broken or incomplete says why, and the model stays', async () => {
    const page = await open('');
    const before = await picture(page);
    await drop(page, { 'notes.glb': 'not a model' });
    expect(await said(page, 'notes.glb did not open')).not.toContain('loadModel');
    await drop(page, { 'triangle.gltf': triangleFiles()['triangle.gltf'] });
    expect(await said(page, 'triangle.gltf did not open')).toMatch(/triangle\.bin.*together/);
    expect((await picture(page)).changedFrom(before)).toBe(0);
  });

  test('an image that was not dropped is reported, and not fetched', async () => {
    const page = await open('');
    const requested = [];
    page.on('request', (request) => requested.push(request.url()));
    await drop(page, triangleFiles({ image: new URL('/elsewhere.png', page.url()).href }));
    await page.getByText('triangle.gltf: 1 triangle,').waitFor();
    expect(await said(page, 'elsewhere.png')).toMatch(/^triangle\.gltf opened, but .*\.$/);
    expect(requested.filter((url) => url.includes('elsewhere'))).toEqual([]);
  });
}
