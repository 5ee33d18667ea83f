import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('a frame allocates nothing, once the engine has compiled it', () => {
  const program = fileURLToPath(new URL('frames.js', import.meta.url));
  // Compiling at once, and not in the background, keeps the result from depending on the machine's load.
  const flags = ['--expose-gc', '--no-concurrent-recompilation', '--min-semi-space-size=64'];
  const { control, ...jobs } = JSON.parse(execFileSync(process.execPath, [...flags, program], { encoding: 'utf8' }));
  expect(control).toBeGreaterThan(16);
  // The smallest thing that can be allocated is twelve bytes.
  expect(Object.entries(jobs).filter(([, bytes]) => bytes >= 4)).toEqual([]);
});
