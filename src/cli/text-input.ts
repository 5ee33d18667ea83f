import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { LONGEST_TEXT } from '../explain/text/tidy.js';

/** A file's bytes, or those of standard input for `-`. */
export function openInput(file: string): Readable {
  return file === '-' ? process.stdin : createReadStream(file);
}

/** True after the byte-order mark of UTF-16, which Excel's "Unicode text" and PowerShell's `>` write. */
export function isUtf16(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xfe;
}

/** The text of a small file. It stops reading as soon as the file is too large, even if that has no end. */
export async function readShortText(file: string): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of openInput(file)) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > LONGEST_TEXT) {
      throw new Error(
        `${file === '-' ? 'The input' : file} is larger than ${LONGEST_TEXT} bytes, the most that is read.`,
      );
    }
  }
  return new TextDecoder(isUtf16(bytes) ? 'utf-16' : 'utf-8').decode(bytes);
}
