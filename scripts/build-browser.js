// glTF-Transform and Draco name Node's modules, at which a bundler for the browser stops or warns, and Draco fetches
// its WebAssembly by a path that no bundler follows. This makes copies that do neither; "imports" in package.json
// picks them everywhere but in Node.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { root } from './entries.js';

const licence = (name, file) => `${name}\n\n${readFileSync(path.join(root, 'node_modules', name, file), 'utf8')}`;

const copies = {
  core: {
    source: "export * from '@gltf-transform/core';",
    notices: [licence('@gltf-transform/core', 'LICENSE.md'), licence('property-graph', 'LICENSE')],
  },
  extensions: {
    source: "export * from '@gltf-transform/extensions';",
    notices: [licence('@gltf-transform/extensions', 'LICENSE.md'), licence('ktx-parse', 'LICENSE')],
  },
  draco: {
    source: `
      import create from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
      import wasmBinary from 'draco3dgltf/draco_decoder_gltf.wasm';
      export default { createDecoderModule: (options) => create({ ...options, wasmBinary }) };`,
    notices: [
      'Draco, by the Google Draco Team, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0\n' +
        'Changed: bundled with its WebAssembly, and without its use of Node.',
    ],
  },
};

for (const [name, { source, notices }] of Object.entries(copies)) {
  const forBrowser = {
    name: 'for-browser',
    setup(bundler) {
      bundler.onResolve({ filter: /^node:/ }, () => ({ path: 'node', namespace: 'empty' }));
      bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
      if (name === 'core') return;
      bundler.onResolve({ filter: /^@gltf-transform\/core$/ }, () => ({ path: './core.js', external: true }));
    },
  };
  await build({
    stdin: { contents: source, resolveDir: root },
    outfile: path.join(root, 'dist/gltf/browser', `${name}.js`),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    loader: { '.wasm': 'binary' },
    // Draco takes any `process` for Node's, and would then reach for the disk.
    define: { 'globalThis.process': 'undefined' },
    banner: { js: `/*!\n${notices.join('\n')}\n*/` },
    plugins: [forBrowser],
  });
}
