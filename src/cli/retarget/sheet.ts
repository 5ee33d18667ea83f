import { type Model, ModelInstance } from '../../animation/index.js';
import { type Comparison, MOST_SHEET_FRAMES } from '../../picture/index.js';
import { counted } from '../format.js';
import { countSheetFrames, makeSheet, skeletonOf } from '../models/drawing.js';
import { frameTimes } from '../models/frames.js';
import type { RetargetCommandOptions } from './options.js';
import type { Transfer } from './transfer.js';

/** The source's and the result's. */
export const STRIPS = 2;

/** Draws as many of the new clips as a sheet holds. They are the last clips of `result`. */
export async function drawTransfers(result: Model, transfers: readonly Transfer[], options: RetargetCommandOptions) {
  const frames = countSheetFrames(options.frames, STRIPS);
  const instance = new ModelInstance(result);
  const total = transfers.reduce((sum, { clips }) => sum + clips.length, 0);
  let next = result.clips.length - total;

  const comparisons = transfers.flatMap(({ source: { model }, chosen, map }) => {
    const above = { instance: new ModelInstance(model), skeleton: skeletonOf(model, options.skeleton, map.source) };
    const below = { instance, skeleton: skeletonOf(result, options.skeleton, map.target) };
    const isUpright = map.source !== null && map.target !== null;
    return chosen.map(
      ({ index }): Comparison => ({
        strips: [
          { ...above, clip: index, facing: isUpright ? map.source : null },
          { ...below, clip: next++, facing: isUpright ? map.target : null },
        ],
        times: frameTimes(model.clips[index].duration, frames),
      }),
    );
  });
  const shown = comparisons.slice(0, Math.floor(MOST_SHEET_FRAMES / (STRIPS * frames)));
  const { png, notes } = await makeSheet(shown);
  const which =
    shown.length < total ? ` of the first ${counted(shown.length, 'clip')}` : total > 1 ? ' of each clip' : '';
  const notices =
    shown.length < total ? [`the sheet holds ${shown.length} of the ${total} clips: pick others with --clip`] : [];
  return { png, notices, description: `${counted(frames, 'frame')}${which}, the source's above the result's${notes}` };
}
