import { searchFigure } from '../../animation/humanoid/find.js';
import type { Model } from '../../animation/index.js';
import { quote } from '../../gltf/messages.js';
import { match, refuse } from '../models/choose.js';
import { nameOf } from '../models/open.js';
import { commandError } from '../terminal.js';

/** What exporters call a clip that nobody has named, alone or as a part of `Armature|mixamo.com|Layer0`. */
const UNTITLED =
  /^(|mixamo\.com|(unreal |default )?take|anim(ation|stack)?|(armature)?action|armature|scene|clip|motion|(base ?)?layer)[\s._]*\d*$/i;
/** Formats whose files are known by their own names, since they mostly hold one motion. */
const MOTION_FILES = ['.bvh', '.fbx', '.vrma'];

/** A model, and the path or URL that it was given by. */
export interface ModelFile {
  readonly file: string;
  readonly model: Model;
}

/** A clip of a source, and what it will be called. */
export interface ChosenClip {
  readonly index: number;
  readonly name: string;
}

/**
 * The clips to take from each source: those that `--clip` names, or all that move something. A word may be a list with
 * commas. A file with one clip gives it whatever the words are, since the file was asked for.
 */
export function chooseClips(sources: readonly ModelFile[], words: readonly string[] | undefined): ChosenClip[][] {
  const lists = sources.map(nameClips);
  const find = (source: number, word: string): ChosenClip[] =>
    match(word, lists[source], ({ index, name }) => [sources[source].model.clips[index].name, name]);
  const isFound = (word: string): boolean => sources.some((_, source) => find(source, word).length > 0);
  const wanted = words?.flatMap((word) => (isFound(word) ? word : (word.match(/[^,]+/g) ?? word)));

  const chosen = sources.map(({ file, model }, source) => {
    const moving = lists[source].filter(({ index }) => model.clips[index].channels.length > 0);
    if (moving.length === 0) throw noClip({ file, model });
    const named = wanted?.flatMap((word) => find(source, word));
    return named && (named.length > 0 || moving.length > 1) ? [...new Set(named)] : moving;
  });
  const unknown = wanted?.find((word) => !isFound(word));
  if (unknown !== undefined)
    refuse('clip', unknown, lists.flat(), sources.length > 1 ? '--from' : quote(sources[0].file));
  return chosen;
}

function noClip({ file, model }: ModelFile): Error {
  const found = searchFigure('retarget', model);
  const more = 'missing' in found ? `, and is no humanoid: it has no ${found.missing.join(', ')}` : '';
  return commandError('invalid-file', `${quote(file)} has no clip to take${more}.`, { file });
}

/** A clip keeps a name that says something. Any other is named for its file, with its number if there are several. */
function nameClips({ file, model: { clips } }: ModelFile): ChosenClip[] {
  const { stem, extension } = nameOf(file);
  const isOneMotion = clips.length === 1 && MOTION_FILES.includes(extension);
  return clips.map(({ name }, index) => {
    const isTitled = !isOneMotion && !name.split('|').every((part) => UNTITLED.test(part));
    return { index, name: isTitled ? name : clips.length > 1 ? `${stem}_${index}` : stem };
  });
}
