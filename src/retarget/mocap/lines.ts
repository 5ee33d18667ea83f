import { show } from '../../animation/model/names.js';
import { rangeError } from '../../errors/index.js';

/** Each is far above what a real take needs, and is checked before memory is taken. */
const LIMITS = {
  characters: 250_000_000,
  joints: 4096,
  'levels of joints': 256,
  frames: 1_000_000,
  'numbers of motion': 30_000_000,
  'characters in a line': 1_000_000,
};

/** Control characters count as space, since old tools end a file with zeros or with Ctrl-Z. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const WORDS = /[{}]|[^\s\0-\x1f{}]+/g;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A text, read line by line and word by word. Every fault names the line at which it stands. */
export class Lines {
  /** The number of the line last read, from 1. */
  line = 0;
  readonly #text: string;
  readonly #ends = /\r\n?|\n|$/g;
  #start = 0;
  /** What is left of the line, last word first. */
  #words: string[] = [];

  constructor(text: string) {
    this.#text = text;
    this.checkLimit(text.length, 'characters');
  }

  /** The next line that is not blank, or `null` at the end. */
  nextLine(): string | null {
    const text = this.#text;
    for (let line = this.line + 1; this.#start < text.length; line++) {
      this.#ends.lastIndex = this.#start;
      const end = this.#ends.exec(text) as RegExpExecArray;
      const content = text.slice(this.#start, end.index);
      this.#start = end.index + end[0].length;
      if (content.search(WORDS) < 0) continue;
      this.line = line;
      this.checkLimit(content.length, 'characters in a line');
      return content;
    }
    return null;
  }

  /** The next word, on this line or a later one, or `''` at the end. */
  word(): string {
    if (this.#words.length === 0) this.#words = wordsOf(this.nextLine() ?? '').reverse();
    return this.#words.pop() ?? '';
  }

  /** The words that follow on this line, for as long as they fit. */
  wordsWhile(fits: (word: string) => boolean): string[] {
    const words: string[] = [];
    while (this.#words.length > 0 && fits(this.#words[this.#words.length - 1])) words.push(this.word());
    return words;
  }

  /** A word as a number that a float can hold. */
  number(word: string, what: string): number {
    const value = Number(word);
    if (NUMBER.test(word) && Number.isFinite(Math.fround(value))) return value;
    if (NUMBER.test(word)) this.fail(`${show(word)} is too large for ${what}.`);
    return this.unexpected(
      word,
      `a number for ${what}`,
      /^[+-]?\d*,\d/.test(word) ? ' Decimals take a point, and numbers are parted by spaces.' : '',
    );
  }

  unexpected(word: string, wanted: string, hint = ''): never {
    return this.fail(
      word === ''
        ? `the file ends where it needs ${wanted}.`
        : `found ${show(word)} where the file needs ${wanted}.${hint}`,
    );
  }

  fail(fault: string, code = 'invalid-file', details = {}): never {
    const line = Math.max(this.line, 1);
    throw rangeError(code, 'parseMocap', `line ${line}: ${fault}`, { line, ...details });
  }

  checkLimit(amount: number, what: keyof typeof LIMITS): void {
    const limit = LIMITS[what];
    if (amount > limit)
      this.fail(`the file is too large: the limit is ${limit.toLocaleString('en-US')} ${what}.`, 'too-large', {
        what,
        limit,
      });
  }
}

export function wordsOf(line: string): string[] {
  return line.match(WORDS) ?? [];
}
