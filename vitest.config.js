import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/entries.js';

const project = (name, test) => ({ extends: true, test: { name, ...test } });

/** What would make `npm test` slow. */
const built = [
  // These start other programs: a compiler, a bundler, the built command line, Node on the built package, or workers.
  'test/{bundle,cli,docs,examples,memory,threads,types}/**/*.test.ts',
  'test/**/*.built.test.ts',
  // These sweep every function over thousands of inputs, draw whole pictures, or measure their process's memory.
  'test/{mesh/tree,mesh/watertight,animation/scale,animation/twins,batch/kernels,laws/functions,picture/picture}.test.ts',
];

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    setupFiles: ['test/support/seed.ts'],
    // Only a guard against a hang: no test asserts a speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      project('unit', {
        include: ['test/**/*.test.ts'],
        exclude: ['test/{browser,package,reference}/**', ...built],
        // Starting a process, and loading the packages into it, takes longer than most files' tests.
        isolate: false,
        setupFiles: ['test/support/fresh-modules.ts'],
      }),
      project('built', { include: built }),
      project('browser', { include: ['test/browser/**/*.test.ts'], fileParallelism: false }),
      project('reference', { include: ['test/reference/**/*.test.ts'] }),
      project('package', { include: ['test/package/**/*.test.ts'], fileParallelism: false, hookTimeout: 900_000 }),
    ],
  },
});
