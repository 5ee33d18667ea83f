import { StringDecoder } from 'node:string_decoder';
import { textError } from '../../explain/text/errors.js';
import { type Input, isUtf16 } from '../text-input.js';
import { isNumeric } from './cells.js';
import { isMatrix, type Quantity } from './quantities.js';
import { type Survey, surveyTable } from './survey.js';

/** A file as text, with what its beginning shows of its form. */
export interface Table extends Survey {
  name: string;
  /** The first whole lines, or the beginning of a very long one. */
  head: string;
  /** All of the text, less its byte-order mark. */
  pieces: AsyncIterable<string>;
  encoding: BufferEncoding;
  byteOrderMark: string;
}

/** Latin-1 maps each byte to one character and back, so names in UTF-8 or any code page come out as they went in. */
export function openTable({ name, head: bytes, isWhole, rest }: Input): Table {
  const encoding = isUtf16(bytes) ? 'utf16le' : 'latin1';
  const decoder = new StringDecoder(encoding);
  const marked = decoder.write(bytes);
  if (marked.includes('\0'))
    throw textError('invalid-file', `${name} holds a zero byte, so it is not text. Save it as CSV, in UTF-8.`);
  const text = marked.replace(/^(?:\ufeff|\xef\xbb\xbf)/, '');
  const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
  const head = isWhole || end < 0 ? text : text.slice(0, end + 1);
  async function* pieces(): AsyncGenerator<string> {
    yield text;
    for await (const chunk of rest) yield decoder.write(chunk);
  }
  const byteOrderMark = marked.slice(0, marked.length - text.length);
  return { ...surveyTable(head), name, head, pieces: pieces(), encoding, byteOrderMark };
}

/** True when the whole file is one printed value, and false when each row holds its own. */
export function holdsOneValue(table: Table, quantity: Quantity | undefined): boolean {
  const { head, header, samples } = table;
  if (isMatrix(quantity)) return !hasPoseInEachRow(table);
  if (quantity === undefined || header !== null) return false;
  if (samples.length === 0) return /\d/.test(head);
  // Brackets round the numbers are a printer's.
  const hasBracketedList = /[[({] ?[-\d][^\])}\n]{0,40}[, ]/.test(head);
  return hasBracketedList && samples.every((cells) => /[[({]/.test(cells.join()));
}

function hasPoseInEachRow({ header, samples, head }: Table): boolean {
  if (samples.length === 0) return header !== null && header.length >= 7 && !/\d\.\d/.test(head);
  const [first, second] = samples.map((cells) => cells.filter(isNumeric).length);
  if (first < 7 || header !== null) return first >= 7;
  // A console may wrap one matrix at any width, but then it prints brackets.
  return !/^[^#\r\n]*[[({]/m.test(head) && (first === 7 || (second === first && first * samples.length !== 16));
}
