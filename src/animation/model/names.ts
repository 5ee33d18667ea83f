import { rangeError } from '../../errors/index.js';

const MOST_NAMES = 100;
const LONGEST_NAME = 80;

/** A value as a message shows it. Names come from files, so control characters are escaped. */
export function show(value: unknown): string {
  if (typeof value !== 'string') return typeof value === 'object' && value !== null ? 'an object' : String(value);
  const text = JSON.stringify(value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value);
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Whether `value` is a whole number from 0 to below `count`. */
export function isIndex(value: unknown, count: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < count;
}

/** Finds one kind of part by its name or its index, and lists the real ones when there is none. */
export class Names {
  readonly #kind: string;
  readonly #count: number;
  readonly #indices = new Map<string, number>();
  /** Other names that parts answer to, which messages do not list. */
  aliases: ReadonlyMap<string, number> | undefined;

  /** Of parts that share a name, the first in `preferred` has it, or else the first of all. */
  constructor(kind: string, parts: readonly { readonly name: string }[], preferred: Iterable<number> = []) {
    const names = parts.map(({ name }) => name);
    this.#kind = kind;
    this.#count = names.length;
    for (const index of [...preferred, ...names.keys()]) {
      if (names[index] !== '' && !this.#indices.has(names[index])) this.#indices.set(names[index], index);
    }
  }

  find(caller: string, key: string | number): number {
    const index = typeof key === 'string' ? (this.#indices.get(key) ?? this.aliases?.get(key)) : key;
    if (isIndex(index, this.#count)) return index;
    throw this.#unknown(caller, key);
  }

  /** As `find`, for a record's key, which is text even if it was written as an index. */
  findKey(caller: string, key: string): number {
    const index = this.#indices.get(key) ?? this.aliases?.get(key);
    return (
      index ?? this.find(caller, String(Number(key)) === key && isIndex(Number(key), this.#count) ? Number(key) : key)
    );
  }

  #unknown(caller: string, name: unknown): RangeError {
    const reason = `there is no ${this.#kind} ${show(name)}. The model has ${this.#list()}.`;
    return rangeError('unknown-name', caller, reason, { kind: this.#kind, name, known: [...this.#indices.keys()] });
  }

  #list(): string {
    const count = this.#count;
    if (count === 0) return 'none';
    const numbers = count === 1 ? 'number 0' : `numbers 0 to ${count - 1}`;
    const names = [...this.#indices.keys()];
    if (names.length === 0) return `${numbers}, with no name`;
    const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '';
    return `${names.slice(0, MOST_NAMES).map(show).join(', ')}${more} (${numbers})`;
  }
}
