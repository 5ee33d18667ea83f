import { pipeline } from 'node:stream';
import { CsvError, type Options, type Parser, parse } from 'csv-parse';
import { textError } from '../../explain/text/errors.js';

/** A row's fields and its text, as csv-parse names them. One that holds no data, such as a title, has no fields. */
export interface Row {
  record: string[];
  raw: string;
  line: number;
}

/** The longest row, in characters. A quote that is never closed would otherwise take in the whole file. */
const LONGEST_ROW = 1 << 20;
const ROW_TOO_LONG = 'the row is longer than 1 MiB.';

const countBreaks = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

/** Every row is kept, whatever its length, so that titles and empty rows can be passed through. */
export function parserOptions(delimiter: string): Options {
  return {
    delimiter,
    raw: true,
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    max_record_size: LONGEST_ROW,
  };
}

/** A stream of records from text. */
export function recordParser(delimiter: string): Parser {
  const parser: Parser = parse({
    ...parserOptions(delimiter),
    // csv-parse builds an Error for each row of another length than the first, even when told to allow them. Under a
    // title that is every row, at several times the cost. With the count at zero, each row is the first.
    on_record(record) {
      Object.assign(parser.info, { records: 0 });
      return record;
    },
  });
  return parser;
}

/** The rows of a table that begins with `head`. The first `preamble` of them hold no data. */
export async function* csvRows(table: {
  head: string;
  pieces: AsyncIterable<string>;
  delimiter: string;
  preamble: number;
}): AsyncGenerator<Row> {
  const { head, pieces, delimiter, preamble } = table;
  // csv-parse leaves the second half of a Windows line end out of a record's text.
  const afterReturn = /\r(?!\n|$)/.test(head) && !head.includes('\r\n') ? '' : '\n';
  let [line, count] = [1, 0];
  try {
    // A fault on either side destroys the parser, and so reaches the loop.
    for await (const { record, raw } of pipeline(withShortLines(pieces), recordParser(delimiter), () => {})) {
      yield { record: count++ < preamble ? [] : record, raw: raw.endsWith('\r') ? raw + afterReturn : raw, line };
      line += raw.includes('"') ? countBreaks(raw) : 1;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser runs ahead of the loop, and keeps the text of the row that it could not finish.
    const unfinished = String(error.raw ?? '').replace(/(?<![\r\n])[\r\n]+$/, '');
    const start = Number(error.lines ?? 1) - (unfinished.match(/[\r\n]/g)?.length ?? 0);
    const fault =
      error.code === 'CSV_MAX_RECORD_SIZE' ? `${ROW_TOO_LONG} Is a quote left open?` : 'a quote is left open.';
    throw textError('invalid-file', fault, { line: Math.max(start, line) });
  }
}

/** The same text, up to a line that is too long. csv-parse's own limit does not count separators. */
async function* withShortLines(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let [length, line, last] = [0, 1, ''];
  for await (const piece of pieces) {
    const end = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r'));
    length = end < 0 ? length + piece.length : piece.length - end - 1;
    // This runs ahead of whoever takes the rows, so it counts its own lines.
    line += countBreaks(piece) - (last === '\r' && piece[0] === '\n' ? 1 : 0);
    last = piece.slice(-1);
    if (length > LONGEST_ROW) throw textError('too-large', ROW_TOO_LONG, { line });
    yield piece;
  }
}

/** Which fields are columns. Where spaces separate, a run of them is one separator, and a leading `#` is no column. */
export function columnFields(fields: string[], delimiter: string): number[] {
  const all = fields.map((_, index) => index);
  return delimiter === ' ' ? all.filter((index) => fields[index] !== '' && (index > 0 || fields[0] !== '#')) : all;
}

/** The row's text with some fields replaced. Every other character, quotes and padding too, stays as it was. */
export function rewrite({ record, raw }: Row, delimiter: string, replacements: (string | undefined)[]): string {
  let [text, at] = ['', 0];
  for (let index = 0; index < record.length; index++) {
    const field = record[index];
    const quoted = raw[at] === '"' ? `"${field.replaceAll('"', '""')}"` : null;
    const original = quoted !== null && raw.startsWith(quoted, at) ? quoted : field;
    // A stray quote that has taken in the next rows would let them pass unconverted.
    const isStray = original !== quoted && /[\r\n]/.test(field);
    if (isStray || !raw.startsWith(original, at))
      throw textError('invalid-file', `the quotes in column ${index + 1} do not pair up.`);
    const number = replacements[index];
    if (number === undefined) text += original;
    else {
      const padded = field.replace(/[^ \t].*[^ \t]|[^ \t]/s, number);
      text += original === quoted || number.includes(delimiter) ? `"${padded}"` : padded;
    }
    at += original.length;
    if (index < record.length - 1) text += raw[at++];
  }
  return text + raw.slice(at);
}
