// Chromium and a loopback server, for the browser tests and benchmarks.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { entries } from './entries.js';

/** The headers that give a page shared memory and a fine clock. */
export const isolationHeaders = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Without these, drawing to a canvas with WebGPU loses the device. */
export const webgpuCanvasFlags = ['--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];

/** Starts the browser named by CHROMIUM, or the `chromium` on the path, with WebGL 2 and WebGPU in software. */
export function launchChromium(flags = []) {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on the path. Install it, or name it in CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--enable-unsafe-webgpu', '--enable-unsafe-swiftshader', ...flags] });
}

/** Bundles a file for the browser, with the library taken from its source. `packages` puts one in another's place. */
export async function bundle(file, packages = {}) {
  const alias = { ...Object.fromEntries(entries.map(({ name, source }) => [name, source])), ...packages };
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, format: 'esm', write: false, alias });
  return outputFiles[0].contents;
}

const contentTypes = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** Serves `files`, a record of paths to contents, on the loopback address. `/` is a blank page unless given. */
export async function serve(files, headers = {}) {
  const site = new Map(Object.entries({ '/index.html': '<!doctype html><link rel="icon" href="data:,">', ...files }));
  const server = createServer((request, response) => {
    const file = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    const type = contentTypes[path.extname(file)] ?? 'application/octet-stream';
    response.writeHead(site.has(file) ? 200 : 404, { 'Content-Type': type, ...headers }).end(site.get(file));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/**
 * Opens a page that holds the module `file`. `call(name, …args)` runs one of its exports there and gives the result;
 * `errors` collects what the page logs or throws.
 */
export async function openModule(file, { files = {}, headers = {}, flags = [], packages } = {}) {
  const server = await serve({ '/module.js': await bundle(file, packages), ...files }, headers);
  const browser = await launchChromium(flags);
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.url);
  // Made from text, since the test runner rewrites every `import()` that it sees.
  const runExport = new Function('[name, args]', "return import('/module.js').then((module) => module[name](...args))");
  return {
    page,
    errors,
    call: (name, ...args) => page.evaluate(runExport, [name, args]),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
