import { pipeline, Readable } from 'node:stream';
import { CsvError } from 'csv-parse';
import type { Converter } from '../../conventions/index.js';
import { placedError, textError } from '../../explain/text/errors.js';
import { type ColumnOptions, planColumns } from './plan.js';
import { rowConverter } from './quantities.js';
import { type CsvRecord, ROW_TOO_LONG, recordParser, withShortLines } from './records.js';
import { RowEditor } from './row-editor.js';
import type { Table } from './table.js';

export interface FileOptions extends ColumnOptions {
  decimal?: 'point' | 'comma';
  /** Called with each converted row's numbers. */
  onRow(numbers: number[]): void;
  onNotice(message: string): void;
}

/** How much is gathered before it is written. */
const PIECE = 65_536;

/** The converted file, a piece at a time, in the encoding that it came in. An error names the file and the line. */
export async function* convertFile(table: Table, converter: Converter, options: FileOptions): AsyncGenerator<Buffer> {
  const { survey, head, encoding } = table;
  let line: number | undefined;
  try {
    const { places, notices } = planColumns(table, options);
    const convert = rowConverter(converter, options.quantity, places.length, options.layout);
    const editor = new RowEditor(survey, places, convert, options.decimal && (options.decimal === 'comma' ? ',' : '.'));
    // csv-parse leaves the second half of a Windows line end out of a record's text.
    const afterReturn = /\r(?!\n|$)/.test(head) && !head.includes('\r\n') ? '' : '\n';

    let [output, count] = [table.byteOrderMark, 0];
    line = 1;
    // A fault on either side destroys the parser, and so reaches the loop.
    const records: AsyncIterable<CsvRecord> = pipeline(
      Readable.from(withShortLines(table.pieces)),
      recordParser(survey.delimiter),
      () => {},
    );
    for await (const record of records) {
      const edited = count++ < survey.preamble ? null : editor.edit(record);
      if (edited !== null) options.onRow(edited.numbers);
      output += (edited?.text ?? record.raw) + (record.raw.endsWith('\r') ? afterReturn : '');
      line += record.raw.includes('"') ? (record.raw.match(/\r\n?|\n/g)?.length ?? 0) : 1;
      if (output.length >= PIECE) {
        yield Buffer.from(output, encoding);
        output = '';
      }
    }
    yield Buffer.from(output, encoding);
    for (const notice of [...notices, ...editor.notices()]) options.onNotice(notice);
  } catch (error) {
    if (error instanceof CsvError) throw placedError(table.name, csvFault(error, line ?? 1));
    throw placedError(table.name, line === undefined ? error : placedError(line, error));
  }
}

function csvFault(error: CsvError, line: number): Error {
  // The parser runs ahead of the loop, and keeps the text of the row that it could not finish.
  const breaks =
    String(error.raw ?? '')
      .replace(/(?<![\r\n])[\r\n]+$/, '')
      .match(/[\r\n]/g)?.length ?? 0;
  const fault =
    error.code === 'CSV_MAX_RECORD_SIZE' ? `${ROW_TOO_LONG} Is a quote left open?` : 'a quote is left open.';
  return textError('invalid-file', fault, { line: Math.max(Number(error.lines ?? 1) - breaks, line) });
}
