import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadModel } from 'trihedron/gltf';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/command.js';
import { TRIANGLE, triangleFile } from './file.js';

const file = triangleFile();
const positionsOf = async (...args) => [...(await loadModel(...args)).meshes[0].attributes.positions];

/** A folder `model`, with a buffer inside it and another beside it. */
function layOut(inner = 'data.bin') {
  const root = scratchFolder();
  const folder = path.join(root, 'model');
  mkdirSync(path.dirname(path.join(folder, inner)), { recursive: true });
  writeFileSync(path.join(folder, inner), file.binary);
  writeFileSync(path.join(root, 'outer.bin'), file.binary);
  const write = (text) => {
    writeFileSync(path.join(folder, 'scene.gltf'), text);
    return path.join(folder, 'scene.gltf');
  };
  return { root, folder, write };
}

/** A server on the loopback address. A route is a body, or `{ location }` for a redirect. */
async function serve(routes) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const route = routes[url];
    if (route?.location) response.writeHead(302, route).end();
    else response.writeHead(route ? 200 : 404).end(route ?? file.binary);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

describe('on disk', () => {
  test.each([
    ['data.bin', 'data.bin'],
    ['./a/../data.bin', 'data.bin'],
    ['my%20f%C3%BCr.bin', 'my für.bin'],
    ['100% my.bin', '100% my.bin'],
    ['a%20b.bin', 'a%20b.bin'],
    ['Parts\\DATA.bin', 'parts/data.bin'],
    ['..data.bin', '..data.bin'],
  ])('the URI %s finds %s', async (uri, name) => {
    expect(await positionsOf(layOut(name).write(file.text(uri)))).toEqual(TRIANGLE);
  });

  test('a file URL is a path', async () => {
    expect(await positionsOf(pathToFileURL(layOut().write(file.text('data.bin'))))).toEqual(TRIANGLE);
  });

  test('a missing model, a missing buffer and a folder are each named', async () => {
    const { folder, write } = layOut();
    await expect(loadModel(path.join(folder, 'none.glb'))).rejects.toThrow(/none.glb": the file is missing/);
    await expect(loadModel(write(file.text('none.bin')))).rejects.toThrow(/buffer "none.bin": the file is missing/);
    await expect(loadModel(folder)).rejects.toThrow(/a folder, not a file/);
  });

  test.each([
    ['../', () => '../outer.bin'],
    ['..\\', () => '..\\outer.bin'],
    ['%2e%2e%2f', () => '%2e%2e%2fouter.bin'],
    ['an absolute path', (root) => path.join(root, 'outer.bin')],
    ['a file URL', (root) => pathToFileURL(path.join(root, 'outer.bin')).href],
    ['a link to a file', () => 'link.bin'],
    ['a link to a folder', () => 'up/outer.bin'],
  ])('%s leads out of the folder only under a wider root', async (_, uriIn) => {
    const { root, folder, write } = layOut();
    symlinkSync(path.join(root, 'outer.bin'), path.join(folder, 'link.bin'));
    symlinkSync(root, path.join(folder, 'up'));
    const model = write(file.text(uriIn(root)));
    await expect(loadModel(model)).rejects.toThrow(/outside the model's folder.*--root/);
    expect(await positionsOf(model, { root })).toEqual(TRIANGLE);
  });

  test('a folder whose name only begins alike is outside', async () => {
    const { root, write } = layOut();
    mkdirSync(path.join(root, 'model2'));
    writeFileSync(path.join(root, 'model2/data.bin'), file.binary);
    await expect(loadModel(write(file.text('../model2/data.bin')))).rejects.toThrow(/outside/);
  });

  test('an image outside the folder is not read, and the warning says why', async () => {
    const warnings = [];
    const model = layOut().write(triangleFile((each) => each.add('images', { uri: '../outer.bin' })).text());
    const { images } = await loadModel(model, { onWarning: (message) => warnings.push(message) });
    expect(images[0].bytes).toBeNull();
    expect(warnings).toEqual([expect.stringMatching(/outside.*--root/)]);
  });
});

describe('as bytes', () => {
  const text = Buffer.from(file.text('parts/data.bin'));

  test('side files come from `files` or `root`, and from nowhere else', async () => {
    await expect(loadModel(text)).rejects.toThrow(/`files`.*`root`/);
    expect(await positionsOf(text, { files: { 'parts/data.bin': file.binary } })).toEqual(TRIANGLE);
    expect(await positionsOf(text, { files: [new File([file.binary], 'data.bin')] })).toEqual(TRIANGLE);
    expect(await positionsOf(text, { root: layOut('parts/data.bin').folder })).toEqual(TRIANGLE);
  });

  test('two given files that fit alike are not guessed between', async () => {
    const files = { 'a/data.bin': file.binary, 'b/data.bin': file.binary };
    await expect(loadModel(text, { files })).rejects.toThrow(/several/);
  });

  test('an aborted signal rejects with its reason', async () => {
    const reason = new Error('enough');
    await expect(loadModel(file.glb(), { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  });
});

describe('the network', () => {
  test('is not used by a file from disk or from bytes', async () => {
    const { url, requests } = await serve({});
    const text = file.text(`${url}/data.bin`);
    await expect(loadModel(layOut().write(text))).rejects.toThrow(/URL.*network/);
    await expect(loadModel(Buffer.from(text))).rejects.toThrow(/buffer/);
    await loadModel(layOut().write(triangleFile((each) => each.add('images', { uri: `${url}/a.png` })).text()));
    expect(requests).toEqual([]);
  });

  test('a URL brings its side files, from where a redirect left it', async () => {
    const { url } = await serve({
      '/old': { location: '/m/a.gltf' },
      '/m/a.gltf': file.text('a.bin'),
      '/m/a.bin': file.binary,
    });
    expect(await positionsOf(`${url}/old`)).toEqual(TRIANGLE);
  });

  test('an error status is an error, whatever its body', async () => {
    const { url } = await serve({ '/a.gltf': file.text('a.bin') });
    await expect(loadModel(`${url}/a.gltf`)).rejects.toThrow(/buffer "a.bin": the server answers 404/);
  });

  test("a file reaches no other folder or server, by name or by redirect, but for the caller's root", async () => {
    const other = await serve({});
    const uris = ['../a.bin', '..%2fa.bin', `${other.url}/m/a.bin`, 'away.bin'];
    const { url, requests } = await serve({
      ...Object.fromEntries(uris.map((uri, index) => [`/m/${index}.gltf`, file.text(uri)])),
      '/a.bin': file.binary,
      '/m/away.bin': { location: `${other.url}/m/a.bin` },
    });
    for (const index of uris.keys()) await expect(loadModel(`${url}/m/${index}.gltf`)).rejects.toThrow(/outside/);
    expect([...other.requests, ...requests.filter((request) => request.endsWith('a.bin'))]).toEqual([]);
    expect(await positionsOf(`${url}/m/0.gltf`, { root: url })).toEqual(TRIANGLE);
  });
});
