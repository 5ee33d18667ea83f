import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/entries.js';

const project = (name, test) => ({ extends: true, test: { name, ...test } });

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    setupFiles: ['test/support/seed.ts'],
    // Only a guard against a hang: no test asserts a speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      project('unit', { include: ['test/**/*.test.ts'], exclude: ['test/{browser,package,reference}/**'] }),
      project('browser', { include: ['test/browser/**/*.test.ts'], fileParallelism: false }),
      project('reference', { include: ['test/reference/**/*.test.ts'] }),
      project('package', { include: ['test/package/**/*.test.ts'], fileParallelism: false, hookTimeout: 900_000 }),
    ],
  },
});
