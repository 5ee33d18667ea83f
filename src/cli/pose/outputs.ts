import { statSync } from 'node:fs';
import path from 'node:path';
import type { ModelInstance } from '../../animation/index.js';
import { bakeGlb } from '../../gltf/index.js';
import { drawPicture } from '../../picture/index.js';
import { commandError } from '../terminal.js';
import { checkWritable, writeWholeFile } from '../whole-file.js';
import { counted, short } from './format.js';
import type { PoseOptions } from './options.js';

/** Refuses, before any work is done, a file that would mislead by its name, replace the model or not be written. */
export async function checkOutputs(file: string | undefined, { image, out }: PoseOptions): Promise<void> {
  const outputs = [
    ['--image', image, '.png'],
    ['--out', out, '.glb'],
  ] as const;
  for (const [option, output, extension] of outputs) {
    if (output === undefined) continue;
    if (path.extname(output).toLowerCase() !== extension) {
      throw commandError('unsupported', `${option} is '${output}', but must name a ${extension} file.`);
    }
    if (!statOf(path.dirname(output))?.isDirectory())
      throw commandError('unwritable-file', `Cannot write ${output}: its folder does not exist.`);
    const [target, source] = [statOf(output), file === undefined ? undefined : statOf(file)];
    if (target && source && target.ino === source.ino && target.dev === source.dev) {
      throw commandError(
        'unwritable-file',
        `${option} is the model itself, whose clips and joints would be lost. Name another file.`,
      );
    }
    await checkWritable(output);
  }
}

function statOf(file: string) {
  try {
    return statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Makes every file before it writes any, and gives a row of the report for each, and notices of what they lack. */
export async function writeOutputs(instance: ModelInstance, { image, out }: PoseOptions) {
  const rows: [string, string][] = [];
  const notices: string[] = [];
  const files: [string, Uint8Array][] = [];
  if (image !== undefined) {
    const { png, gridCell, imageFaults } = drawPicture(instance);
    files.push([image, png]);
    const faults = [...new Set(imageFaults.values())].join(' or ');
    const lacking = faults && `, without ${counted(imageFaults.size, 'texture')} (${faults})`;
    rows.push(['Image', `${image}, on a grid of ${short(gridCell)}${lacking}`]);
  }
  if (out !== undefined) {
    const bytes = await bakeGlb(instance, { onWarning: (message) => notices.push(`${out}: ${message}`) });
    files.push([out, bytes]);
    rows.push(['Baked', `${out}, ${counted(bytes.length, 'byte')}`]);
  }
  for (const [file, bytes] of files) await writeWholeFile(file, bytes);
  return { rows, notices };
}
