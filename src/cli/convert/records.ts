import { type Options, type Parser, parse } from 'csv-parse';
import { textError } from '../../explain/text/errors.js';

/** One row as csv-parse gives it: its fields, and its text. */
export interface CsvRecord {
  record: string[];
  raw: string;
}

/** The longest row, in characters. A quote that is never closed would otherwise take in the whole file. */
const LONGEST_ROW = 1 << 20;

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

export const ROW_TOO_LONG = 'the row is longer than 1 MiB.';

/** The same text, up to a line that is too long. csv-parse's own limit does not count separators. */
export async function* withShortLines(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let [length, line, last] = [0, 1, ''];
  for await (const piece of pieces) {
    const end = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r'));
    length = end < 0 ? length + piece.length : piece.length - end - 1;
    // This runs ahead of whoever takes the rows, so it counts its own lines.
    line += (piece.match(/\r\n?|\n/g)?.length ?? 0) - (last === '\r' && piece[0] === '\n' ? 1 : 0);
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
export function rewrite({ record, raw }: CsvRecord, delimiter: string, replacements: (string | undefined)[]): string {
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
