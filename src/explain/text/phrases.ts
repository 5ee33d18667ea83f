import { componentOf } from './labels.js';
import { readNumber } from './numbers.js';

/** A word, or a number. */
export interface Item {
  word: string;
  value: number | undefined;
  /** The key, word or index just before it: `x`, `m03`, `m[0][3]`, `[12]`. */
  name: string;
  line: number;
  followsSemicolon: boolean;
}

/** The items between two brackets or keys. Outside all brackets, a line's end closes a phrase too. */
export interface Phrase {
  items: Item[];
  depth: number;
  /** The name in `name:` or `name =`, or `''`. */
  key: string;
  /** True after an empty line, a rule of dashes, or the end of nested brackets. */
  isApart: boolean;
}

export type Cell = Item & { value: number };
export const isCell = (item: Item): item is Cell => item.value !== undefined;

/** True where `length` numbers stand in a row. */
export const hasRun = (items: Item[], length: number): boolean =>
  items.some((_, at) => items.slice(at, at + length).filter(isCell).length === length);

/** `[3]`, and R's `[3,]` and `[,3]`. An index is a part of a name, and no bracket. */
const INDEX = /\[(?:\d+,?|,\d+)\]/g;
/** Commas, quotes, and the rules and tall brackets of a drawn table only separate. */
const LETTER = /[^\s()[\]{};:=,"'`|&<>\u2018-\u201f\u239b-\u23ae\u2500-\u257f]/;
const TOKEN = new RegExp(String.raw`(?:${INDEX.source}|${LETTER.source})+|[\n()[\]{};:=]`, 'g');

/** Splits tidied text into phrases. The last is empty, and has the depth of any bracket that was left open. */
export function readPhrases(text: string): Phrase[] {
  const tokens = text.match(TOKEN) ?? [];
  const phrases: Phrase[] = [];
  let [line, depth, name, isApart, followsSemicolon] = [1, 0, '', false, false];
  let phrase: Phrase = { items: [], depth, key: '', isApart };
  const begin = (key = ''): void => {
    if (phrase.items.length > 0 || phrase.key !== '') phrases.push(phrase);
    phrase = { items: [], depth, key, isApart: false };
    name = '';
  };

  for (const [index, token] of tokens.entries()) {
    const [word, next] = [token.replace(INDEX, ''), tokens[index + 1]];
    followsSemicolon ||= token === ';';
    if (';:='.includes(token)) continue;
    if (token === '\n') {
      line++;
      name = '';
      isApart ||= next === '\n' && depth === 0;
      if (depth === 0) begin();
    } else if ('([{'.includes(token)) {
      depth++;
      begin();
    } else if (')]}'.includes(token)) {
      isApart ||= /^[)\]}]$/.test(next === '\n' ? tokens[index + 2] : next);
      depth = Math.max(depth - 1, 0);
      begin();
    } else if (word === '' || next === ':' || next === '=') {
      // A bare `x=` or `[0]` names one number, and the phrase goes on.
      const key = componentOf(word)?.stem ?? word;
      if (key !== '') begin(key);
      name = token;
    } else {
      // JSON writes null for NaN.
      const value = word === 'null' && (depth > 0 || name !== '') ? Number.NaN : readNumber(word);
      if (phrase.items.length === 0) phrase.isApart = isApart;
      phrase.items.push({ word, value, name, line, followsSemicolon });
      isApart = value === undefined && (isApart || /^-{3,}$/.test(word));
      [name, followsSemicolon] = [value === undefined ? token : '', false];
    }
  }
  begin();
  return [...phrases, phrase];
}
