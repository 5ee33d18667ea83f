// Installs and builds whatever is missing or out of date, so that every npm script works on a fresh clone.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { root } from './entries.js';

const changedAt = (file) => statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Set-up reports on standard error, which leaves standard output to the job itself.
const run = (command) => execSync(command, { cwd: root, stdio: ['ignore', 2, 2] });

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts');
}

const builtAt = changedAt('dist/index.js');
const sources = readdirSync(path.join(root, 'src'), { recursive: true });
if (sources.some((file) => changedAt(path.join('src', file)) > builtAt)) run('npm run --silent build');
