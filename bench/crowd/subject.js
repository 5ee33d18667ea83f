// The character that the crowd is made of, as a file that both libraries load.
import { readFileSync } from 'node:fs';
import { hasReference, referencePath } from '../../scripts/reference.js';

/** The Knight of the reference models, or without them the block character. */
export async function readSubject() {
  if (hasReference) {
    return { name: 'knights', clip: 'Running_A', bytes: readFileSync(referencePath('models', 'Knight.glb')) };
  }
  const { tsImport } = await import('tsx/esm/api');
  const { characterFile } = await tsImport('../../test/support/character-file.ts', import.meta.url);
  return { name: 'block characters', clip: 'Walk', bytes: await characterFile() };
}

/** Where one of a crowd stands, ten to a row, and how far into its clip it starts. */
export function placeOf(index) {
  return { position: [(index % 10) * 3, 0, Math.floor(index / 10) * 3], turn: index * 0.7, phase: index * 0.037 };
}
