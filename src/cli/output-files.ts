import { statSync } from 'node:fs';
import path from 'node:path';
import { commandError } from './terminal.js';
import { checkWritable } from './whole-file.js';

/** Refuses, before any work is done, a file that would mislead by its name or could not be written. */
export async function checkOutput(option: string, output: string | undefined, extensions: string[]): Promise<void> {
  if (output === undefined) return;
  if (!extensions.includes(path.extname(output).toLowerCase())) {
    throw commandError('unsupported', `${option} is '${output}', but must name a ${extensions.join(' or ')} file.`);
  }
  if (!statOf(path.dirname(output))?.isDirectory())
    throw commandError('unwritable-file', `Cannot write ${output}: its folder does not exist.`);
  await checkWritable(output);
}

/** Whether two paths lead to one file that exists. */
export function isSameFile(a: string | undefined, b: string | undefined): boolean {
  const [first, second] = [a, b].map((file) => (file === undefined ? undefined : statOf(file)));
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

function statOf(file: string) {
  try {
    return statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}
