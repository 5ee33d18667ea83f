import { createReadStream } from 'node:fs';
import { textError } from '../explain/text/errors.js';
import { LONGEST_TEXT } from '../explain/text/tidy.js';

/** A file or standard input, whose beginning has been read. */
export interface Input {
  /** What a message calls it. */
  name: string;
  /** The whole of it, or else more than `LONGEST_TEXT` bytes. */
  head: Buffer;
  isWhole: boolean;
  /** What follows the head. */
  rest: AsyncIterable<Buffer>;
}

/** Opens a file, or standard input for `-`, and closes it when `use` is done, even if it has no end. */
export async function withInput<Result>(
  file: string,
  use: (input: Input) => Result | Promise<Result>,
): Promise<Result> {
  const stream = file === '-' ? process.stdin : createReadStream(file);
  try {
    const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
    let head = Buffer.alloc(0);
    while (head.length <= LONGEST_TEXT) {
      const next = await chunks.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
    const name = file === '-' ? 'Standard input' : file;
    return await use({
      name,
      head,
      isWhole: head.length <= LONGEST_TEXT,
      rest: { [Symbol.asyncIterator]: () => chunks },
    });
  } finally {
    stream.destroy();
  }
}

/** True after the byte-order mark of UTF-16, which Excel's "Unicode text" and PowerShell's `>` write. */
export function isUtf16(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xfe;
}

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(isUtf16(bytes) ? 'utf-16' : 'utf-8').decode(bytes);
}

/** Text that holds one value, and what a message calls its source. */
export interface ShortText {
  name: string;
  text: string;
}

/** The text of a small file. A larger one is refused without being read to its end. */
export function shortText({ name, head, isWhole }: Input): ShortText {
  if (!isWhole)
    throw textError('too-large', `${name} is larger than ${LONGEST_TEXT} bytes, the most that is read for one matrix.`);
  return { name, text: decodeText(head) };
}
