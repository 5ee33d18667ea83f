import { pipeline, Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { CsvError, parse } from 'csv-parse';
import type { Converter } from '../../conventions/index.js';
import { TextError } from '../../explain/text/numbers.js';
import { isUtf16, openInput } from '../text-input.js';
import { type ColumnOptions, planColumns } from './plan.js';
import { rowConverter } from './quantities.js';
import { type CsvRecord, parserOptions } from './records.js';
import { RowEditor } from './row-editor.js';
import { surveyTable } from './survey.js';

export interface FileOptions extends ColumnOptions {
  decimal?: 'point' | 'comma';
  /** Called with each converted row's numbers. */
  onRow(numbers: number[]): void;
  onNotice(message: string): void;
}

/** How much is read before the file's form is judged, and how much is gathered before it is written. */
const PIECE = 65_536;

/** The converted file, a piece at a time, in the encoding that it came in. An error names the file and the line. */
export async function* convertFile(file: string, converter: Converter, options: FileOptions): AsyncGenerator<Buffer> {
  const input = openInput(file);
  let line: number | undefined;
  try {
    const { head, whole, encoding, byteOrderMark } = await readHead(input);
    const survey = surveyTable(head);
    const { places, notices } = planColumns(survey, options);
    const convert = rowConverter(converter, options.quantity, places.length, options.layout);
    const editor = new RowEditor(survey, places, convert, options.decimal && (options.decimal === 'comma' ? ',' : '.'));
    // csv-parse leaves the second half of a Windows line end out of a record's text.
    const afterReturn = head.includes('\n') ? '\n' : '';

    let [output, count] = [byteOrderMark, 0];
    line = 1;
    // A fault on either side destroys the parser, and so reaches the loop.
    const records: AsyncIterable<CsvRecord> = pipeline(
      Readable.from(whole),
      parse(parserOptions(survey.delimiter)),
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
    notices.forEach(options.onNotice);
  } catch (error) {
    if (!(error instanceof TextError || error instanceof CsvError)) throw error;
    throw new Error(`${file === '-' ? 'Standard input' : file}${placeAndCause(error, line)}`);
  } finally {
    input.destroy();
  }
}

function placeAndCause(error: TextError | CsvError, line: number | undefined): string {
  if (!(error instanceof CsvError)) return `${line === undefined ? '' : `, line ${line}`}: ${error.message}`;
  // The parser runs ahead of the loop, and keeps the text of the row that it could not finish.
  const breaks =
    String(error.raw ?? '')
      .replace(/[\r\n]+$/, '')
      .match(/[\r\n]/g)?.length ?? 0;
  const cause =
    error.code === 'CSV_MAX_RECORD_SIZE'
      ? 'the row is longer than 1 MiB. Is a quote left open?'
      : 'a quote is left open.';
  return `, line ${Math.max(Number(error.lines ?? 1) - breaks, line ?? 1)}: ${cause}`;
}

/**
 * The first lines of `input`, and then the whole of it, less its byte-order mark. Latin-1 maps each byte to one
 * character and back, so names in UTF-8 or in any code page come out as they went in.
 */
async function readHead(input: Readable) {
  const chunks: AsyncIterator<Buffer> = input[Symbol.asyncIterator]();
  let bytes = Buffer.alloc(0);
  while (bytes.length < PIECE) {
    const next = await chunks.next();
    if (next.done) break;
    bytes = Buffer.concat([bytes, next.value]);
  }
  const encoding: BufferEncoding = isUtf16(bytes) ? 'utf16le' : 'latin1';
  const decoder = new StringDecoder(encoding);
  const marked = decoder.write(bytes);
  if (marked.includes('\0')) throw new TextError('it is not text. Save it as CSV, in UTF-8.');
  const text = marked.replace(/^(?:\ufeff|\xef\xbb\xbf)/, '');
  const lastBreak = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
  async function* whole(): AsyncGenerator<string> {
    yield text;
    for await (const chunk of { [Symbol.asyncIterator]: () => chunks }) yield decoder.write(chunk);
  }
  return {
    head: bytes.length < PIECE ? text : text.slice(0, lastBreak + 1),
    whole: whole(),
    encoding,
    byteOrderMark: marked.slice(0, marked.length - text.length),
  };
}
