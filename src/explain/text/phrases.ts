import { roleOf, wordsOf } from './labels.js';
import { readNumber } from './numbers.js';

/** A word or a number. */
export interface Item {
  word: string;
  value: number | undefined;
  line: number;
  /** 0 to 3 after `x=`, `y=`, `z=` or `w=`, and after such as `_x:`, `qx:` and `position.x =`. */
  component: number | undefined;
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

export const isNumber = (item: Item): boolean => item.value !== undefined;

// Commas, quotes, and the rules and tall brackets of a drawn table only separate.
const TOKEN = /[\n()[\]{};:=]|[^\s()[\]{};:=,"'`|&<>\u2018-\u201f\u239b-\u23ae\u2500-\u257f]+/g;

/** Splits tidied text into phrases. `isCutShort` is true when a bracket is left open. */
export function readPhrases(text: string): { phrases: Phrase[]; isCutShort: boolean } {
  const tokens = withoutIndices(text).match(TOKEN) ?? [];
  const phrases: Phrase[] = [];
  let [line, depth, followsSemicolon, isApart] = [1, 0, false, false];
  let component: number | undefined;
  let items: Item[] = [];
  const begin = (key = ''): void => {
    items = [];
    component = undefined;
    phrases.push({ items, depth, key, isApart: false });
  };

  begin();
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    if (token === '\n') {
      line++;
      isApart ||= next === '\n' && depth === 0;
      if (depth === 0) begin();
    } else if ('([{'.includes(token)) {
      depth++;
      begin();
    } else if (')]}'.includes(token)) {
      isApart ||= /^[)\]}]$/.test(tokens[index + (next === '\n' ? 2 : 1)] ?? '');
      depth = Math.max(depth - 1, 0);
      begin();
    } else if (token === ';') {
      followsSemicolon = true;
    } else if (next === ':' || next === '=') {
      const [, stem, letter] = /^(.*?)[_.]?(?<![xyzw]|ya)([xyzw])$/i.exec(token) ?? [];
      const isComponent = stem === '' || (stem !== undefined && roleOf(wordsOf(stem).at(-1) ?? '') !== undefined);
      if (stem !== '') begin(isComponent ? stem : token);
      if (isComponent) component = 'xyzw'.indexOf(letter.toLowerCase());
    } else if (token !== ':' && token !== '=') {
      // JSON writes null for NaN.
      const value = token === 'null' && depth > 0 ? Number.NaN : readNumber(token);
      if (items.length === 0) phrases[phrases.length - 1].isApart = isApart;
      isApart = value === undefined && (isApart || /^-{3,}$/.test(token));
      items.push({ word: token, value, line, component, followsSemicolon });
      [component, followsSemicolon] = [undefined, false];
    }
  });
  return { phrases: phrases.filter((phrase) => phrase.items.length > 0 || phrase.key !== ''), isCutShort: depth > 0 };
}

/** Drops `[3]`, R's `[3,]` and `[,3]`, and a count or a size in brackets after a name: `pose (2)`, `Mat(4, 4)`. */
function withoutIndices(text: string): string {
  return text.replace(/\[(?:\d+,?|,\d+)\]|^([^([\n]{0,200}\p{L} {0,3})\(\d+(?:, ?\d+)?\)/gmu, '$1 ');
}
