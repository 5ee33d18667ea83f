import type { Model, ModelInstance, PosedMesh } from '../../animation/index.js';
import { show } from '../../animation/model/names.js';
import { commandError } from '../terminal.js';

const MOST_LISTED = 100;

/**
 * The parts that a word means: those with that name; or else the one with that number; or else those with a name that
 * differs only in case or in the spaces round it, if there is just one such name.
 */
export function match<Part>(word: string, parts: readonly Part[], namesOf: (part: Part) => string[]): Part[] {
  const named = (name: string) => parts.filter((part) => name !== '' && namesOf(part).includes(name));
  const exact = named(word);
  if (exact.length > 0) return exact;
  if (/^\s*\d+\s*$/.test(word) && Number(word) < parts.length) return [parts[Number(word)]];
  const fold = (name: string) => name.normalize().trim().toLowerCase();
  const alike = [...new Set(parts.flatMap(namesOf))].filter((name) => fold(name) === fold(word));
  return alike.length === 1 ? named(alike[0]) : [];
}

/** `owner` is the subject of the sentence that lists the real parts. */
export function refuse(kind: string, word: string, parts: readonly { name: string }[], owner = 'The model'): never {
  const labels = [...new Set(parts.map(({ name }, index) => (name === '' ? `${index} (no name)` : show(name))))];
  const more = labels.length > MOST_LISTED ? ', and more, which --list shows' : '';
  const real = labels.length > 0 ? `${labels.slice(0, MOST_LISTED).join(', ')}${more}` : 'none';
  throw commandError('unknown-name', `There is no ${kind} ${show(word)}. ${owner} has ${real}.`, { kind, name: word });
}

/** The index of the clip that `--clip` names: unless it is given, the first, or `null` if there is none. */
export function chooseClip({ clips }: Model, word: string | undefined): number | null {
  if (word === undefined) return clips.length > 0 ? 0 : null;
  return clips.indexOf(match(word, clips, ({ name }) => [name])[0] ?? refuse('clip', word, clips));
}

/** Hides the meshes that `--hide` names, by their nodes' names or their own. A word may be a list with commas. */
export function hideMeshes({ meshes }: ModelInstance, words: readonly string[]): void {
  const find = (word: string): PosedMesh[] => match(word, meshes, ({ name, source }) => [name, source.name]);
  const names = words.flatMap((word) => (find(word).length > 0 ? word : (word.match(/[^,]+/g) ?? word)));
  for (const name of names) {
    const found = find(name);
    if (found.length === 0) refuse('mesh', name, meshes);
    for (const mesh of found) mesh.visible = false;
  }
}
