import { existsSync } from 'node:fs';
import path from 'node:path';
import { root } from './entries.js';

/** Reference cases and models, which are not the project's own and so live outside it. */
const folder = path.resolve(process.env.TRIHEDRON_REFERENCE ?? path.join(root, '../shared'));

export const hasReference = existsSync(folder);

export function referencePath(...parts) {
  if (!hasReference) throw new Error(`No reference data at ${folder}. Name its folder in TRIHEDRON_REFERENCE.`);
  return path.join(folder, ...parts);
}
