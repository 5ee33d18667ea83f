import { rangeError } from '../../errors/index.js';
import { box3 } from '../../geometry/index.js';
import type { Box } from '../../types/index.js';
import { keyTimes, splitBranches } from '../clips/branches.js';
import { createModel } from '../model/create.js';
import type { Model } from '../model/model-types.js';
import { show } from '../model/names.js';
import { rigOf } from '../model/rig.js';
import { ModelInstance } from './instance.js';

/** What `clipBounds` takes. */
export interface ClipBoundsOptions {
  /**
   * How many evenly spaced moments to pose, the clip's two ends among them; 1 is its start alone. Unless it is given,
   * each mesh is posed at every key that moves it, and 60 moments a second besides, from 60 to 3,600 in all.
   */
  readonly frames?: number;
}

/** The index of a clip that is given by its name or its index. If there is none, it throws and lists the real ones. */
export function findClip(model: Model, clip: string | number): number {
  return rigOf('findClip', model).clipNames.find('findClip', clip);
}

/**
 * The smallest box that holds the model at sampled moments of a clip, in its own space, with all its meshes. Between
 * two moments a vertex may swing a little outside it.
 */
export function clipBounds(model: Model, clip: string | number, options?: ClipBoundsOptions): Box {
  const rig = rigOf('clipBounds', model);
  const index = rig.clipNames.find('clipBounds', clip);
  const { duration } = model.clips[index];
  const given = options?.frames;
  if (given !== undefined && !(Number.isSafeInteger(given) && given >= 1)) {
    const reason = `frames is ${show(given)}, but must be a whole number, 1 or more.`;
    throw rangeError('out-of-range', 'clipBounds', reason, { frames: given });
  }

  const span = box3.empty();
  const frames = duration === 0 ? 1 : (given ?? Math.min(Math.max(Math.ceil(duration * 60), 60), 3600));
  enclose(model, index, evenMoments(frames, duration), span);
  if (given !== undefined) return span;
  const branches = splitBranches(rig, model.clips[index]);
  if (!branches) return enclose(model, index, keyTimes(model.clips[index]), span);
  for (const parts of branches) {
    const branch = createModel(parts);
    enclose(branch, 0, keyTimes(branch.clips[0]), span);
    branch.dispose();
  }
  return span;
}

function* evenMoments(count: number, duration: number): Iterable<number> {
  for (let frame = 0; frame < count; frame++) yield frame === 0 ? 0 : (frame / (count - 1)) * duration;
}

function enclose(model: Model, clip: number, times: Iterable<number>, span: Box): Box {
  const instance = new ModelInstance(model);
  const box = box3.empty();
  for (const time of times) {
    instance.pose({ clip, time });
    box3.union(span, instance.bounds(box), span);
  }
  return span;
}
