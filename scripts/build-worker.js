// Bundles the pool's worker, and embeds it as text: no bundler then has to find, or serve, a second file.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { root } from './entries.js';

const threads = path.join(root, 'src/threads');
const { outputFiles } = await build({
  entryPoints: [path.join(threads, 'worker.ts')],
  bundle: true,
  format: 'iife',
  target: 'es2022',
  minify: true,
  write: false,
});
mkdirSync(path.join(threads, 'generated'), { recursive: true });
writeFileSync(
  path.join(threads, 'generated/worker.ts'),
  `// Generated from src/threads/worker.ts by scripts/build-worker.js.
export const source: string = ${JSON.stringify(outputFiles[0].text)};
`,
);
