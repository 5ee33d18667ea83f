import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('an update with out allocates nothing, once the engine has compiled it', () => {
  const program = fileURLToPath(new URL('frames.js', import.meta.url));
  // Compiling at once keeps the result from depending on the machine's load.
  const command = ['--no-concurrent-recompilation', '--import', 'tsx', program];
  const { control, ...updates } = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
  expect(control).toBeGreaterThan(100);
  // The smallest thing that can be allocated is twelve bytes.
  for (const [kind, bytes] of Object.entries(updates)) expect(bytes, kind).toBeLessThan(4);
});
