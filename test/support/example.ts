import { execFileSync } from 'node:child_process';
import { root } from '../../scripts/entries.js';

/** Runs examples/`name`.ts, as a user would, and gives the lines that it prints. It throws if the example fails. */
export function runExample(name) {
  const options = { cwd: root, encoding: 'utf8' };
  return execFileSync(process.execPath, ['--import', 'tsx', `examples/${name}.ts`], options)
    .trim()
    .split('\n');
}
