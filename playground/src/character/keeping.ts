// How the page begins: with the mannequin, and with whatever this tab had before it was reloaded or left.
import type { Vec3 } from 'trihedron';
import type { BoneOverrides } from 'trihedron/retarget';
import { recall, remember } from '../ui/storage.js';
import type { Asset, Clip } from './asset.js';
import { dropOldUploads, storedUpload } from './file-store.js';
import type { Limb, Settings } from './posing.js';
import type { Studio } from './studio.js';
import { createUpload } from './uploads.js';

/** A file's place in `files`, and a clip's among that file's. */
type ClipPlace = readonly [file: number, clip: number] | null;

interface Kept {
  /** The mannequin is the first, and is made anew. */
  readonly files: readonly { id: number; name: string; picks: BoneOverrides; wanted: boolean[] }[];
  readonly character: number;
  readonly clip: ClipPlace;
  readonly second: ClipPlace;
  readonly inPlace: boolean;
  readonly settings: Partial<Omit<Settings, 'pins'>>;
  readonly pins: readonly [Limb, Vec3][];
}

export function begin(studio: Studio, settings: Settings): void {
  const kept = recall<Kept>('sessionStorage', 'character');
  Object.assign(settings, kept?.settings, { marked: null, pins: new Map(kept?.pins) });
  studio.inPlace = kept?.inPlace ?? false;
  studio.inTurn(() => reopen(studio, kept));
  // A tab that is hidden may be thrown away without another word.
  for (const type of ['visibilitychange', 'pagehide']) {
    addEventListener(
      type,
      () => studio.character && remember('sessionStorage', 'character', summary(studio, settings)),
    );
  }
}

function summary({ assets, character, clip, second, inPlace, wanted }: Studio, { pins, ...settings }: Settings): Kept {
  const placeOf = (each: Clip | null): ClipPlace =>
    each && [assets.indexOf(each.asset), each.asset.clips.indexOf(each)];
  return {
    files: assets.map(({ upload, name, picks, clips }) => {
      return { id: upload.id, name, picks, wanted: clips.map((each) => wanted.has(each)) };
    }),
    character: assets.indexOf(character as Asset),
    clip: placeOf(clip),
    second: placeOf(second),
    inPlace,
    settings,
    pins: [...pins],
  };
}

async function reopen(studio: Studio, kept: Kept | null): Promise<void> {
  const file = await studio.queue.run('Making the mannequin…', 'mannequin', undefined);
  const mannequin = await studio.read(await createUpload(file, []));
  studio.assets = [mannequin];
  const assets: (Asset | undefined)[] = [];
  const lost: string[] = [];
  for (const [place, { id, name, picks, wanted }] of kept?.files.entries() ?? []) {
    const upload = place > 0 && (await storedUpload(id));
    const asset = upload ? await studio.read(upload).catch(() => undefined) : place === 0 ? mannequin : undefined;
    assets.push(asset);
    if (!asset) {
      lost.push(name);
      continue;
    }
    asset.picks = picks;
    if (asset !== mannequin) studio.assets = [...studio.assets, asset];
    studio.want(
      asset.clips.filter((_, clip) => wanted[clip]),
      true,
    );
  }

  studio.setCharacter(assets[kept?.character ?? 0] ?? mannequin);
  if (kept) {
    const [clip, second] = [kept.clip, kept.second].map(
      (place) => (place && assets[place[0]]?.clips[place[1]]) ?? null,
    );
    studio.play(clip);
    studio.blendWith(second);
  }
  if (lost.length > 0) studio.tell('warn', `The browser has not kept ${lost.join(', ')}. Open again what you need.`);
  await dropOldUploads();
}
