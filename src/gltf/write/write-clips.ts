import type { GLTF } from '#gltf-core';
import { addClips } from '../../animation/model/create.js';
import type { ClipParts } from '../../animation/model/model-types.js';
import { rangeError, typeError } from '../../errors/index.js';
import type { Uint8Result } from '../../types/buffers.js';
import { readContainer } from '../container.js';
import { loadFile } from '../load.js';
import type { FileBytes, LoadOptions } from '../sources/source-types.js';
import { addAnimation } from './animations.js';
import { conform } from './keys.js';
import { GlbPackage } from './package.js';
import { Reducer } from './reduce.js';

/** What `writeClips` takes, beside the options of `loadModel`. */
export interface WriteClipsOptions extends LoadOptions {
  /**
   * How far a joint may stray in the world for the sake of fewer keys, as a fraction of the longest side of the model's
   * bounds at rest. It is 0.0001 unless given.
   */
  readonly tolerance?: number;
  /** Hears of each clip when it is written, and with a fraction in `done` of a long one on the way. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

/**
 * The bytes of a `.glb`: the file, with `clips` after its own, and all else as it was, unknown extensions included.
 * The clips' nodes are the file's, as in a model that was loaded from it. A name that is taken gets `_2`.
 *
 * Buffers and images that lay in other files are taken in. A node that has a matrix, and that a clip moves, gets the
 * same transform as translation, rotation and scale, as glTF demands.
 */
export async function writeClips(
  file: string | URL | FileBytes,
  clips: readonly ClipParts[],
  options: WriteClipsOptions = {},
): Promise<Uint8Result> {
  const { tolerance = 1e-4, onProgress } = options;
  if (!Array.isArray(clips))
    throw typeError('wrong-type', 'writeClips', "clips must be an array, such as a part of a model's clips.");
  if (!(Number.isFinite(tolerance) && tolerance >= 0)) {
    throw rangeError('out-of-range', 'writeClips', `tolerance is ${tolerance}, but must be a number from 0 up.`, {
      tolerance,
    });
  }
  const { model, bytes, buffers } = await loadFile('writeClips', file, options);
  try {
    const added = addClips('writeClips', model, clips).clips.slice(model.clips.length);
    // Read anew, since the loader mends and fills in its own copy.
    const glb = new GlbPackage(readContainer(bytes).json as GLTF.IGLTF, buffers);
    glb.embedImages(model.images);
    const reducer = new Reducer(model, tolerance);
    for (const [index, clip] of added.entries()) {
      // Of two channels for one property, the last has it.
      const channels = [
        ...new Map(clip.channels.map((channel) => [`${channel.node} ${channel.path}`, conform(channel)])).values(),
      ];
      const visibility = [...new Map(clip.visibility?.map((channel) => [channel.node, conform(channel)])).values()];
      const report = (share: number): void => onProgress?.({ done: index + share, total: added.length });
      addAnimation(glb, model, { ...clip, channels: reducer.reduce({ ...clip, channels }, report), visibility });
      report(1);
    }
    return glb.toBytes();
  } finally {
    model.dispose();
  }
}
