import { readFileSync } from 'node:fs';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { expect, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { expectClose } from '../support/close.js';

// Both bundlers find the built package by its own name, as they do in a user's project.
const program = path.join(import.meta.dirname, 'program.js');

async function withVite() {
  const rollupOptions = { input: program };
  const { output } = await vite({
    root,
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rollupOptions },
  });
  return output[0].code;
}

async function withEsbuild(contents) {
  const stdin = { contents, resolveDir: root };
  const { outputFiles } = await esbuild({ stdin, tsconfigRaw: {}, bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}

const source = readFileSync(program, 'utf8');
const byEntries = source.replace(
  /^import .*/,
  "import * as cameras from 'trihedron/cameras'; import * as mat4 from 'trihedron/mat4';",
);

test.each([
  ['Vite', 2000, withVite],
  ['esbuild and the namespaces’ own entries', 2000, () => withEsbuild(byEntries)],
  // esbuild keeps the whole of a namespace that is exported by name: here, all of `mat4` and `cameras`.
  ['esbuild and the main entry', 10_000, () => withEsbuild(source)],
])('with %s, a camera and a point bundle to under %i bytes gzipped, and still work', async (_, limit, bundle) => {
  const code = await bundle();
  expect(gzipSync(code).length).toBeLessThan(limit);
  let printed = null;
  runInNewContext(code, { console: { log: (point) => (printed = point) } });
  // The point is 2 ahead of the eye.
  expectClose(printed, [1 / (4 * Math.tan(0.5)), 1 / Math.tan(0.5), (100.1 - 10) / 99.9]);
});

test('importing does no work: a program that calls one small function holds nothing else', async () => {
  const contents = "import { radians } from 'trihedron'; console.log(radians(1));";
  const code = await withEsbuild(contents);
  expect(code.length).toBeLessThan(100);
});
