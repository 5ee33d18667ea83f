import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/entries.js';

const project = (name, test) => ({ extends: true, test: { name, ...test } });

/** Tests that start other programs: a compiler, a bundler, the built command line, or Node on the built package. */
const built = ['test/{bundle,cli,docs,examples,memory,types}/**/*.test.ts', 'test/**/*.built.test.ts'];

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    setupFiles: ['test/support/seed.ts'],
    // Only a guard against a hang: no test asserts a speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      project('unit', { include: ['test/**/*.test.ts'], exclude: ['test/{browser,package,reference}/**', ...built] }),
      project('built', { include: built }),
      project('browser', { include: ['test/browser/**/*.test.ts'], fileParallelism: false }),
      project('reference', { include: ['test/reference/**/*.test.ts'] }),
      project('package', { include: ['test/package/**/*.test.ts'], fileParallelism: false, hookTimeout: 900_000 }),
    ],
  },
});
