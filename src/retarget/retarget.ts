import { figureOf, humanoidOf, searchFigure } from '../animation/humanoid/find.js';
import type { BoneOverrides, Humanoid } from '../animation/humanoid/index.js';
import { addClips, recordOf } from '../animation/model/create.js';
import type { Model } from '../animation/model/model-types.js';
import { Names } from '../animation/model/names.js';
import { typeError } from '../errors/index.js';
import { Build } from './build.js';
import { bindClips, compareSkeletons } from './same-skeleton.js';
import { inTakeSpace } from './take-space.js';
import { transferClip } from './transfer.js';

/** How `retarget` joins two models. */
export interface RetargetMap {
  /** `'names'` where the two have one skeleton, and clips are bound as `withClips` binds them. */
  readonly method: 'humanoid' | 'names';
  /** `null` for what is no humanoid. */
  readonly source: Humanoid | null;
  readonly target: Humanoid | null;
}

/** How far `retarget` has come. */
export interface RetargetProgress {
  /** The index in the source of the clip at hand. */
  readonly clip: number;
  /** How many clips are made, with a fraction for a long one that is under way. */
  readonly done: number;
  readonly total: number;
}

/** What `retarget` takes. */
export interface RetargetOptions {
  /** The source's clips to take, by name or index. All, unless given. */
  readonly clips?: readonly (string | number)[];
  /** Overrides of what `findHumanoid` finds in each model. */
  readonly sourceBones?: BoneOverrides;
  readonly targetBones?: BoneOverrides;
  /** Keeps the hips over the spot where they rest. They still rise, fall and turn. */
  readonly inPlace?: boolean;
  /** Hears, before the first clip is made, which bones were joined. */
  readonly onMap?: (map: RetargetMap) => void;
  /** Hears of each clip when it is made, and of a long one on the way. */
  readonly onProgress?: (progress: RetargetProgress) => void;
  /** Hears of keys that were left out, where clips are bound by name. */
  readonly onWarning?: (message: string) => void;
}

/**
 * A new model: `target`, and after its clips those of `source`, made over for it. Limbs point and roll as the source's
 * do, the travel is scaled by the legs' length, and a foot that is still stays still. A name that is taken gets `_2`.
 *
 * Clips of the very same skeleton are bound unchanged. So are those of what is no humanoid, if the two have the same
 * names; otherwise it throws as `findHumanoid` does, with `details.subject` of `'the source'` or `'the target'`.
 */
export function retarget(target: Model, source: Model, options: RetargetOptions = {}): Model {
  const { clips: wanted, sourceBones, targetBones, inPlace = false, onMap, onProgress } = options;
  recordOf('retarget', target);
  recordOf('retarget', source);
  if (!Array.isArray(wanted ?? []))
    throw typeError('wrong-type', 'retarget', 'clips must be an array of names or indices.');
  const names = new Names('clip', source.clips);
  const clips = wanted?.map((clip) => names.find('retarget', clip)) ?? [...source.clips.keys()];
  const report = (clip: number, done: number): void => onProgress?.({ clip, done, total: clips.length });

  const [from, to] = [searchFigure('retarget', source, sourceBones), searchFigure('retarget', target, targetBones)].map(
    (found) => ('bones' in found ? found : null),
  );
  const likeness = compareSkeletons(target, source);
  const isMapped = [sourceBones, targetBones].some((bones) => Object.keys(bones ?? {}).length > 0);
  if (from && to ? likeness === 'same' && !isMapped : likeness !== 'other') {
    onMap?.({ method: 'names', source: from && humanoidOf(from), target: to && humanoidOf(to) });
    const result = bindClips(target, source, clips, from, options);
    for (const [index, clip] of clips.entries()) report(clip, index + 1);
    return result;
  }

  const puppet = new Build(target, to ?? figureOf('retarget', 'the target', target, targetBones));
  const performer = new Build(
    source,
    inTakeSpace(source, from ?? figureOf('retarget', 'the source', source, sourceBones)),
  );
  onMap?.({ method: 'humanoid', source: humanoidOf(performer.figure), target: humanoidOf(puppet.figure) });
  const made = clips.map((clip, index) => {
    const parts = transferClip(performer, puppet, clip, inPlace, (share) => report(clip, index + share));
    report(clip, index + 1);
    return parts;
  });
  return addClips('retarget', target, made);
}
