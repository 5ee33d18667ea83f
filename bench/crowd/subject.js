// The character that the crowd is made of, as a file that both libraries load.
import { readFileSync } from 'node:fs';
import { hasReference, referencePath } from '../../scripts/reference.js';

const KNIGHT = {
  name: 'knights',
  file: ['models', 'Knight.glb'],
  clips: ['Running_A', 'Walking_A', 'Throw'],
  mask: 'spine',
};
/** Half of the Knight's vertices are rigid. All of this one's are skinned. */
const MANNEQUIN = {
  name: 'mannequins',
  file: ['rigs', 'mannequiny.glb'],
  clips: ['run_root.001', 'idle_root.001', 'fight_punch_root.001'],
  mask: 'spine_01',
};

/** The Knight of the reference models, or without them the block character. `mask` is the joint of its upper body. */
export async function readSubject(subject = KNIGHT) {
  if (hasReference) return { ...subject, clip: subject.clips[0], bytes: readFileSync(referencePath(...subject.file)) };
  const { tsImport } = await import('tsx/esm/api');
  const { characterFile } = await tsImport('../../test/support/character-file.ts', import.meta.url);
  const clips = ['Walk', 'Walk', 'Walk'];
  return { name: 'block characters', clip: 'Walk', clips, mask: 'ArmRight', bytes: await characterFile() };
}

export const readSubjects = () =>
  Promise.all((hasReference ? [KNIGHT, MANNEQUIN] : [KNIGHT]).map((one) => readSubject(one)));

/** The weight of each clip when one, two or three play. The third is masked, and goes over the other two. */
export const WEIGHTS = [[1], [0.6, 0.4], [0.6, 0.4, 0.7]];

/** Where one of a crowd stands, ten to a row, and how far into its clip it starts. */
export function placeOf(index) {
  return { position: [(index % 10) * 3, 0, Math.floor(index / 10) * 3], turn: index * 0.7, phase: index * 0.037 };
}
