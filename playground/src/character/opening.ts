// What becomes of the files that the user gives.
import { messageOf, openedBut } from '../ui/errors.js';
import type { Asset } from './asset.js';
import { storeUpload } from './file-store.js';
import type { Studio } from './studio.js';
import { createUpload, findStrays, kindOf, sortFiles, type Upload } from './uploads.js';
import { counted, firstOf } from './words.js';
import { Cancelled } from './work/queue.js';

/** What a file was offered as. */
export type Role = 'character' | 'motion';

const whatOpens =
  'A character is a .glb, a .vrm, or a .gltf together with its files. A motion is a .glb, .vrma, .bvh or .fbx.';

/** Opens the characters and motions among `files`, and says how that went. One that fails changes nothing. */
export function openFiles(studio: Studio, files: readonly File[], role?: Role): void {
  studio.inTurn(async () => {
    const { models, others } = sortFiles(files);
    const [notes, warnings, failures]: string[][] = [[], [], []];
    const refused = await findStrays(models, others);
    if (refused.length > 0) {
      const more = refused.length > 1 ? ` and ${counted(refused.length - 1, 'other file')}` : '';
      failures.push(`${refused[0].name}${more} did not open. ${whatOpens}`);
    }
    try {
      for (const file of models) {
        try {
          notes.push(await add(studio, await createUpload(file, others), role, warnings));
        } catch (error) {
          if (error instanceof Cancelled) throw error;
          failures.push(`${file.name} did not open. ${messageOf(error)}`);
        }
      }
    } finally {
      if (failures.length + warnings.length > 0) studio.tell('warn', firstOf([...failures, ...warnings]));
      else if (notes.length > 0) studio.tell('say', firstOf(notes));
    }
  });
}

/** Gives what became of the file, and adds to `warnings` what it lacks. */
async function add(studio: Studio, upload: Upload, role: Role | undefined, warnings: string[]): Promise<string> {
  const asset = await studio.read(upload);
  const { name, clips, canBeCharacter } = asset;
  const isCharacter = canBeCharacter && (role ?? guessRole(studio, asset)) === 'character';
  if (!isCharacter && clips.length === 0) {
    studio.close(asset);
    throw new Error(`It has no clips${canBeCharacter ? ', but it can be opened as a character.' : `. ${whatOpens}`}`);
  }
  warnings.push(...asset.warnings.map((warning) => openedBut(name, warning)));
  await storeUpload(upload);
  studio.assets = [...studio.assets, asset];
  if (isCharacter) {
    studio.setCharacter(asset);
    return `${name} is now the character.`;
  }

  studio.want(clips, true);
  const made = await studio.make(clips[0]).catch((cancelled) => {
    // Left ticked, it would bring the same long work back with the download.
    if (studio.character !== asset) studio.remove(asset);
    throw cancelled;
  });
  if (made) {
    studio.play(clips[0]);
  } else if (studio.problems.has(asset)) {
    warnings.unshift(`${studio.problems.get(asset)} To pick the bones yourself, choose a clip of ${name}.`);
  }
  const added = `Added ${counted(clips.length, 'clip')} from ${name}.`;
  if (canBeCharacter) return `${added} To make it the character instead, choose it under “Model”.`;
  return role === 'character' ? `${added} Only a .glb, .gltf or .vrm with a mesh can be the character.` : added;
}

/** Once the user has a humanoid of their own, another that has clips has come for the sake of those. */
function guessRole({ character, assets: [mannequin] }: Studio, { upload, clips, isHumanoid }: Asset): Role {
  const hasOwn = character !== mannequin && character?.isHumanoid;
  return hasOwn && isHumanoid && clips.length > 0 && kindOf(upload.file) !== 'vrm' ? 'motion' : 'character';
}
