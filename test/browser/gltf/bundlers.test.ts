import path from 'node:path';
import { build as esbuild } from 'esbuild';
import { blockCharacter, ModelInstance } from 'trihedron/animation';
import { createLogger, build as vite } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, serve } from '../../../scripts/chromium.js';
import { root } from '../../../scripts/entries.js';
import { compress } from '../../gltf/compress.js';
import { triangleFile } from '../../gltf/file.js';
import { characterFile } from '../../support/character-file.js';
import { expectClose } from '../../support/close.js';

// Both bundlers find the built package by its own name, as they do in a user's project.
const entry = path.join(import.meta.dirname, 'page.js');

async function withEsbuild() {
  const options = { bundle: true, splitting: true, format: 'esm', outdir: '/', write: false, tsconfigRaw: {} } as const;
  const { outputFiles, warnings } = await esbuild({ entryPoints: [entry], ...options });
  return { warnings, scripts: outputFiles.map((file) => [`/${path.basename(file.path)}`, file.text]) };
}

async function withVite() {
  const warnings = [];
  const customLogger = {
    ...createLogger('silent'),
    warn: (text) => warnings.push(text),
    warnOnce: (text) => warnings.push(text),
  };
  const build = { write: false, rollupOptions: { input: entry, output: { entryFileNames: 'page.js' } } };
  const { output } = await vite({ root, configFile: false, customLogger, build });
  return { warnings, scripts: output.map(({ fileName, code }) => [`/${fileName}`, code]) };
}

const browser = await launchChromium();
afterAll(() => browser.close());

test.each([
  ['esbuild', withEsbuild],
  ['Vite', withVite],
])(
  '%s bundles with no warning, and in Chromium each decoder is fetched by the first file that needs it',
  async (_, bundle) => {
    const { warnings, scripts } = await bundle();
    expect(warnings).toEqual([]);

    const plain = await characterFile();
    const server = await serve({
      ...Object.fromEntries(scripts),
      '/index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page.js"></script>',
      '/plain.glb': plain,
      '/draco.glb': await compress(plain, 'draco'),
      '/meshopt.glb': await compress(plain, 'meshopt'),
      '/parts/a.gltf': triangleFile().text('a.bin'),
      '/parts/a.bin': triangleFile().binary,
    });
    onTestFinished(server.close);
    const page = await browser.newPage();
    const [errors, fetched] = [[], []];
    page.on('pageerror', (error) => errors.push(error));
    page.on('console', (message) => errors.push(message.text()));
    page.on('request', (request) => fetched.push(request.url()));
    await page.goto(server.url);

    const decodersAfter = async (url) => {
      await page.evaluate(`load('${url}')`);
      return ['meshopt', 'draco'].filter((name) =>
        fetched.some((file) => new RegExp(`/${name}[^/]*\\.js$`).test(file)),
      );
    };
    expect(await decodersAfter('parts/a.gltf')).toEqual([]);
    expect(await decodersAfter('meshopt.glb')).toEqual(['meshopt']);
    expect(await decodersAfter('draco.glb')).toEqual(['meshopt', 'draco']);

    const expected = new ModelInstance(blockCharacter());
    expected.pose({ clip: 'Walk', time: 0.3 });
    for (const name of ['plain', 'draco', 'meshopt']) {
      expectClose(await page.evaluate(`measure('${name}.glb')`), [expected.bounds(), expected.bounds()], 1e-3);
    }
    expect(await page.evaluate(`loadShared('plain.glb')`)).toBe(6);
    expect(errors).toEqual([]);
  },
);
