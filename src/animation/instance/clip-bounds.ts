import { box3 } from '../../geometry/index.js';
import type { Box } from '../../types/index.js';
import type { Model } from '../model/model-types.js';
import { show } from '../model/names.js';
import { ModelInstance } from './instance.js';
import { runtimeOf } from './runtime.js';

/** What `clipBounds` takes. */
export interface ClipBoundsOptions {
  /**
   * How many evenly spaced moments to pose, the clip's two ends among them; 1 is its start alone. Unless it is given,
   * every key is posed, and 60 moments a second besides, from 60 to 3,600 in all.
   */
  readonly frames?: number;
}

/** The index of a clip that is given by its name or its index. If there is none, it throws and lists the real ones. */
export function findClip(model: Model, clip: string | number): number {
  return runtimeOf('findClip', model).rig.clipNames.find('findClip', clip);
}

/**
 * The smallest box that holds the model at sampled moments of a clip, in its own space, with all its meshes. Between
 * two moments a vertex may swing a little outside it.
 */
export function clipBounds(model: Model, clip: string | number, options?: ClipBoundsOptions): Box {
  const index = runtimeOf('clipBounds', model).rig.clipNames.find('clipBounds', clip);
  const { duration, channels } = model.clips[index];
  const given = options?.frames;
  if (given !== undefined && !(Number.isSafeInteger(given) && given >= 1)) {
    throw new RangeError(`clipBounds: frames is ${show(given)}, but must be a whole number, 1 or more.`);
  }

  const instance = new ModelInstance(model);
  const span = box3.empty();
  const box = box3.empty();
  const include = (time: number) => {
    instance.pose({ clip: index, time });
    box3.union(span, instance.bounds(box), span);
  };
  const frames = duration === 0 ? 1 : (given ?? Math.min(Math.max(Math.ceil(duration * 60), 60), 3600));
  for (let frame = 0; frame < frames; frame++) include(frame === 0 ? 0 : (frame / (frames - 1)) * duration);
  if (given === undefined) {
    const keys = new Set<number>();
    for (const times of new Set(channels.map((channel) => channel.times))) for (const time of times) keys.add(time);
    keys.forEach(include);
  }
  return span;
}
