import { StringDecoder } from 'node:string_decoder';
import { type Input, isUtf16 } from '../text-input.js';
import { isNumeric } from './cells.js';
import { type Survey, surveyTable } from './survey.js';

/** A file as text, with what its beginning shows of its form. */
export interface Table {
  name: string;
  survey: Survey;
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
  if (marked.includes('\0')) throw new Error(`${name} holds a zero byte, so it is not text. Save it as CSV, in UTF-8.`);
  const text = marked.replace(/^(?:\ufeff|\xef\xbb\xbf)/, '');
  const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
  const head = isWhole || end < 0 ? text : text.slice(0, end + 1);
  async function* pieces(): AsyncGenerator<string> {
    yield text;
    for await (const chunk of rest) yield decoder.write(chunk);
  }
  const byteOrderMark = marked.slice(0, marked.length - text.length);
  return { name, survey: surveyTable(head), head, pieces: pieces(), encoding, byteOrderMark };
}

/** True when each row holds a pose or a matrix of its own, and false when the whole file is one printed matrix. */
export function hasPoseInEachRow({ survey: { header, samples }, head }: Table): boolean {
  if (samples.length === 0) return header !== null && header.length >= 7 && !/\d\.\d/.test(head);
  const [first, second] = samples.map((cells) => cells.filter(isNumeric).length);
  if (first < 7) return false;
  if (header !== null) return true;
  // A console may wrap one matrix at any width, but then it prints brackets.
  return !/^[^#\r\n]*[[({]/m.test(head) && (first === 7 || (second === first && first * samples.length !== 16));
}
