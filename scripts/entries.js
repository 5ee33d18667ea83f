import { readFileSync } from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

const manifest = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));

/** The package's public entries: the name that users import, its source file and its built declarations. */
export const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.types)
  .map(([subpath, target]) => ({
    name: path.posix.join(manifest.name, subpath),
    source: path.join(root, target.default.replace('dist', 'src').replace(/\.js$/, '.ts')),
    types: path.join(root, target.types),
  }));

/** Vite aliases that resolve each entry to its source. */
export const sourceAliases = entries.map(({ name, source }) => ({
  find: new RegExp(`^${name}$`),
  replacement: source,
}));
