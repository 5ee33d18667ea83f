import { pipeline } from 'node:stream/promises';
import { placedError } from '../../explain/text/errors.js';
import { printJson, printLines } from '../terminal.js';
import { writeWholeFile } from '../whole-file.js';
import { planRows } from './plan.js';
import type { Job } from './quantities.js';
import { csvRows } from './records.js';
import { editRows } from './row-editor.js';
import type { Table } from './table.js';

/** How much is gathered before it is written. */
const PIECE = 65_536;

/** Gives a file's text, with only the converted numbers changed. */
export type FileConverter = (table: Table, job: Job) => AsyncIterable<string>;

export const convertTable: FileConverter = (table, job) => editRows(csvRows(table), planRows(table, job), job);

/** Writes the text that `convert` makes of a file to `--out` or standard output, or else prints its numbers as JSON. */
export async function writeConverted(table: Table, job: Job, convert: FileConverter): Promise<void> {
  const { out, json } = job;
  const value: number[][] = [];
  let rows = 0;
  const onRow = (numbers: number[]): void => {
    rows++;
    if (json && out === undefined) value.push(numbers);
  };
  const pieces = encoded(table, { ...job, onRow }, convert);
  if (out !== undefined) {
    await writeWholeFile(out, pieces);
    if (json) printJson({ rows, out });
    else printLines([`Wrote ${rows} ${rows === 1 ? 'row' : 'rows'} to ${out}`]);
  } else if (json) {
    for await (const _ of pieces);
    printJson({ value });
  } else {
    await pipeline(pieces, process.stdout, { end: false });
  }
}

/** The converted file, a piece at a time, in the encoding that it came in. An error names the file. */
async function* encoded(table: Table, job: Job, convert: FileConverter): AsyncGenerator<Buffer> {
  let output = table.byteOrderMark;
  try {
    for await (const text of convert(table, job)) {
      output += text;
      if (output.length < PIECE) continue;
      yield Buffer.from(output, table.encoding);
      output = '';
    }
  } catch (error) {
    throw placedError(table.name, error);
  }
  yield Buffer.from(output, table.encoding);
}
