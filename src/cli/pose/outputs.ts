import path from 'node:path';
import type { ModelInstance } from '../../animation/index.js';
import { bakeGlb } from '../../gltf/index.js';
import { drawPicture } from '../../picture/index.js';
import { counted, short } from '../format.js';
import { countSheetFrames, describeLacking, makeSheet, skeletonOf } from '../models/drawing.js';
import { frameTimes } from '../models/frames.js';
import { checkOutput, isSameFile } from '../output-files.js';
import { commandError } from '../terminal.js';
import { writeWholeFile } from '../whole-file.js';
import type { PoseOptions } from './options.js';

/** Refuses, before any work is done, what could not be written, or would replace the model. */
export async function checkOutputs(file: string | undefined, options: PoseOptions): Promise<void> {
  const { image, sheet, out } = options;
  const outputs = [
    ['--image', image, '.png'],
    ['--sheet', sheet, '.png'],
    ['--out', out, '.glb'],
  ] as const;
  for (const [option, output, extension] of outputs) {
    await checkOutput(option, output, [extension]);
    if (isSameFile(output, file)) {
      throw commandError(
        'unwritable-file',
        `${option} is the model itself, whose clips and joints would be lost. Name another file.`,
      );
    }
  }
  if (sheet !== undefined) countSheetFrames(options.frames);
  if (image && sheet && path.resolve(image) === path.resolve(sheet))
    throw commandError('unwritable-file', '--image and --sheet are one file. Name two.');
  if (options.skeleton && (image ?? sheet) === undefined)
    throw commandError('unsupported', '--skeleton draws the bones, so it needs --image or --sheet.');
}

/** Makes every file before it writes any, and gives a row of the report for each, and notices of what they lack. */
export async function writeOutputs(instance: ModelInstance, clip: number | null, options: PoseOptions) {
  const { image, sheet, out } = options;
  const { model } = instance;
  const skeleton = (image ?? sheet) === undefined ? undefined : skeletonOf(model, options.skeleton);
  const rows: [string, string][] = [];
  const notices: string[] = [];
  const files: [string, Uint8Array][] = [];
  if (image !== undefined) {
    const { png, gridCell, imageFaults } = drawPicture(instance, skeleton);
    files.push([image, png]);
    rows.push(['Image', `${image}, on a grid of ${short(gridCell)}${describeLacking([...imageFaults.values()])}`]);
  }
  if (sheet !== undefined) {
    const times = clip === null ? [0] : frameTimes(model.clips[clip].duration, countSheetFrames(options.frames));
    const { png, notes } = await makeSheet([{ strips: [{ instance, clip, skeleton }], times }]);
    files.push([sheet, png]);
    rows.push(['Sheet', `${sheet}, ${counted(times.length, 'frame')}${notes}`]);
  }
  if (out !== undefined) {
    const bytes = await bakeGlb(instance, { onWarning: (message) => notices.push(`${out}: ${message}`) });
    files.push([out, bytes]);
    rows.push(['Baked', `${out}, ${counted(bytes.length, 'byte')}`]);
  }
  for (const [file, bytes] of files) await writeWholeFile(file, bytes);
  return { rows, notices };
}
