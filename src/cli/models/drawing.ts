import { searchFigure } from '../../animation/humanoid/find.js';
import type { Humanoid } from '../../animation/humanoid/index.js';
import type { Model } from '../../animation/index.js';
import { type Comparison, drawSheet, MOST_SHEET_FRAMES, Skeleton } from '../../picture/index.js';
import { counted } from '../format.js';
import { withProgress } from '../progress.js';
import { commandError } from '../terminal.js';

const USUAL_FRAMES = 8;

/** The bones to draw: if they are asked for, and always for a file with no mesh. `humanoid` is sought unless given. */
export function skeletonOf(model: Model, isAsked = false, humanoid?: Humanoid | null): Skeleton | undefined {
  if (!isAsked && model.meshes.length > 0) return undefined;
  const found = humanoid ?? searchFigure('', model);
  return new Skeleton(model, 'bones' in found ? found.bones : undefined);
}

/** How many frames each strip of a sheet has, where `strips` of them show one clip. */
export function countSheetFrames(frames = USUAL_FRAMES, strips = 1): number {
  const most = MOST_SHEET_FRAMES / strips;
  if (frames <= most) return frames;
  throw commandError('out-of-range', `--frames is ${frames}, but a sheet holds at most ${most}.`, { frames, most });
}

/** Draws a sheet, and gives what a report should add to its name. */
export async function makeSheet(comparisons: readonly Comparison[]): Promise<{ png: Uint8Array; notes: string }> {
  const { png, isFollowed, imageFaults } = await withProgress('Drawing', (report) => drawSheet(comparisons, report));
  return { png, notes: `${isFollowed ? ', following the travel' : ''}${describeLacking(imageFaults)}` };
}

export function describeLacking(imageFaults: readonly string[]): string {
  const faults = [...new Set(imageFaults)].join(' or ');
  return faults && `, without ${counted(imageFaults.length, 'texture')} (${faults})`;
}
