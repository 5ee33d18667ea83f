import { readNumber } from './numbers.js';

/** A word or a number. */
export interface Item {
  word: string;
  value: number | undefined;
  line: number;
  /** 0 to 3 after `x=`, `y=`, `z=` or `w=`, with or without the underscore of three.js. */
  component: number | undefined;
  followsSemicolon: boolean;
}

/** The items between two brackets or keys. Outside all brackets, a line's end closes a phrase too. */
export interface Phrase {
  items: Item[];
  depth: number;
  /** True after `name:` or `name =`. */
  isKeyed: boolean;
}

// Commas, quotes, and the rules and tall brackets of a drawn table only separate.
const TOKEN = /[\n()[\]{};:=]|[^\s()[\]{};:=,"'`|&<>\u2018-\u201f\u239b-\u23ae\u2500-\u257f]+/g;

/** Splits tidied text into phrases. `isCutShort` is true when a bracket is left open. */
export function readPhrases(text: string): { phrases: Phrase[]; isCutShort: boolean } {
  const tokens = text.match(TOKEN) ?? [];
  const phrases: Phrase[] = [];
  let [line, depth, followsSemicolon] = [1, 0, false];
  let component: number | undefined;
  let items: Item[] = [];
  const begin = (isKeyed: boolean): void => {
    items = [];
    component = undefined;
    phrases.push({ items, depth, isKeyed });
  };

  begin(false);
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    if (token === '\n') {
      line++;
      if (depth === 0) begin(false);
    } else if ('([{'.includes(token)) {
      depth++;
      begin(false);
    } else if (')]}'.includes(token)) {
      depth = Math.max(depth - 1, 0);
      begin(false);
    } else if (token === ';') {
      followsSemicolon = true;
    } else if (next === ':' || next === '=') {
      if (/^_?[xyzw]$/i.test(token)) component = 'xyzw'.indexOf(token.slice(-1).toLowerCase());
      else begin(true);
    } else if (token !== ':' && token !== '=') {
      // JSON writes null for NaN.
      const value = token === 'null' && depth > 0 ? Number.NaN : readNumber(token);
      items.push({ word: token, value, line, component, followsSemicolon });
      [component, followsSemicolon] = [undefined, false];
    }
  });
  return { phrases: phrases.filter((phrase) => phrase.items.length > 0), isCutShort: depth > 0 };
}
