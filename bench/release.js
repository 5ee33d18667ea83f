// The release that some benchmarks race against, built from the repository's own history.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../scripts/entries.js';

export const RELEASE = '1ea9f6b';

const folder = path.join(root, 'bench/generated', RELEASE);

/** An entry of the release, such as `'animation'`. It has a memory of its own, and takes only its own models. */
export function importRelease(entry) {
  if (!existsSync(path.join(folder, 'dist/gltf/browser'))) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const run = (command, cwd) => execSync(command, { cwd, stdio: ['ignore', 2, 2] });
    run(`git archive ${RELEASE} | tar -x -C "${folder}"`, root);
    symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
    run('npm run --silent build', folder);
  }
  return import(pathToFileURL(path.join(folder, 'dist', entry, 'index.js')));
}
