import { type Role, roleOf, wordsOf } from './labels.js';
import { isNumber, type Phrase, readPhrases } from './phrases.js';
import { checkNothingIsMissing, longestRun } from './rows.js';
import type { TidyText } from './tidy.js';

/** Numbers that stand together under one label. */
export interface Group {
  /** The words before its numbers, and before each of its rows. */
  label: string;
  /** What a message calls it. */
  name: string;
  role: Role | undefined;
  lists: Phrase[];
  numbers: number[];
  /** Its lines as they were pasted, from the end of the group before it, without their comments and with them. */
  source: string;
  commented: string;
}

interface Draft {
  labels: string[];
  lists: Phrase[];
}

const numbersOf = (lists: Phrase[]): number[] =>
  lists.flatMap(({ items }) => items.flatMap(({ value }) => value ?? []));
const widthOf = (list: Phrase): number => numbersOf([list]).length;
const lastLine = (lists: Phrase[]): number => lists.at(-1)?.items.at(-1)?.line ?? 0;

/** Splits text into its labelled groups. Whatever might be a cell but is no number is an error. */
export function readGroups({ text, sourceLines, commentedLines }: TidyText): Group[] {
  const { phrases, isCutShort } = readPhrases(text);
  const drafts: Draft[] = [];
  const others: Phrase[] = [];
  let words: string[] = [];
  for (const [index, phrase] of phrases.entries()) {
    const hasNumbers = isList(phrase, phrases[index + 1]);
    const leading = hasNumbers ? phrase.items.slice(0, phrase.items.findIndex(isNumber)) : phrase.items;
    words.push(phrase.key, leading.map(({ word }) => word).join(' '));
    if (!hasNumbers) {
      others.push(phrase);
      continue;
    }
    const label = words.filter((word) => /\p{L}/u.test(word)).join('\n');
    words = [];
    if (!continues(drafts.at(-1), label, phrase)) drafts.push({ labels: [], lists: [] });
    const { labels, lists } = drafts[drafts.length - 1];
    if (label !== '') labels.push(label);
    lists.push(phrase);
  }
  checkNothingIsMissing(
    drafts.flatMap(({ lists }) => lists),
    others,
    isCutShort,
  );

  // A lone `t: 0.5` or `Scale: 2` is a time or a part of a title, unless that is the scale of a rotation.
  const roles = drafts.map(({ labels }) => roleOf(labels[0] ?? ''));
  const strayRoles = roles.includes('rotation') ? ['translation'] : ['translation', 'scale'];
  const isStray = ({ lists }: Draft, index: number): boolean =>
    numbersOf(lists).length === 1 && strayRoles.includes(roles[index] ?? '');
  const kept = drafts.filter((draft, index) => !isStray(draft, index)).flatMap(withTranslationApart);
  return kept.map(({ labels, lists }, index) => {
    const start = Math.min(lastLine(kept[index - 1]?.lists ?? []), lists[0].items[0].line - 1);
    // A list's closing bracket may have a line of its own.
    const end =
      index === kept.length - 1 ? undefined : lastLine(lists) + Number(/^\s*\]/.test(sourceLines[lastLine(lists)]));
    const [source, commented] = [sourceLines, commentedLines].map((lines) => lines.slice(start, end).join('\n'));
    const role = roleOf(labels[0] ?? commented.match(/(?:[#%]|\/\/).*/)?.[0] ?? '');
    return {
      label: labels.join('\n'),
      name: nameIn(labels[0] ?? ''),
      role,
      lists,
      numbers: numbersOf(lists),
      source,
      commented,
    };
  });
}

/** The part of a label that names a role, or else its last that is more than a printer's habit. */
function nameIn(label: string): string {
  const parts = label.split('\n').filter((part) => !/^(?:rows|cols|dt|data|array|[dfi])$|^!/.test(part));
  return (parts.findLast(roleOf) ?? parts.at(-1) ?? label).slice(0, 40);
}

/** Three numbers in a row are data whatever stands beside them. Fewer, with a word or a key, are mostly a label. */
function isList({ items, key }: Phrase, next: Phrase | undefined): boolean {
  if (longestRun(items) >= 3) return true;
  if (items.length === 0 || !isNumber(items[0])) return false;
  if (!items.every(isNumber)) return roleOf(key) !== undefined && items.filter(isNumber).length >= 3;
  // Eigen prints a column's first number on the line of its label.
  const headsColumn = items.length === 1 && next?.key === '' && next.depth === 0 && next.items.length === 1;
  return key === '' || roleOf(key) !== undefined || (headsColumn && next.items.every(isNumber) && /^\w$/.test(key));
}

/** A list goes on with a group if it has no label, or the next of a series: `row 0`, `row 1`; `x_axis`, `y_axis`. */
function continues(group: Draft | undefined, label: string, list: Phrase): boolean {
  if (group === undefined) return false;
  const [last, width] = [group.labels.at(-1) ?? '', widthOf(group.lists[0])];
  if (label === '') return last === '' || width === widthOf(list) || (width > 1 && !list.isApart);
  const isRepeatedPart = roleOf(label) !== undefined && last.split('\n').at(-1) === label.split('\n').at(-1);
  if (width !== widthOf(list) || width > 4 || (width > 1 && isRepeatedPart && !/row|col|axis/i.test(label)))
    return false;
  const stem = (text: string): string =>
    ` ${wordsOf(text)
      .join(' ')
      .replace(/\b[xyzw]\b ?/g, '')}`.trimEnd();
  return stem(last).endsWith(stem(label));
}

/** Nine numbers and three are a 3 by 3 and its translation, where one break in their form, or their label, says so. */
function withTranslationApart(group: Draft): Draft[] {
  const { labels, lists } = group;
  if (numbersOf(lists).length !== 12 || lists.some((list) => widthOf(list) === 4)) return [group];
  const formOf = (list: Phrase): string => `${widthOf(list)} ${list.depth}`;
  const breaks = lists.flatMap((list, at) =>
    at > 0 && (list.isApart || formOf(list) !== formOf(lists[at - 1])) ? [at] : [],
  );
  const roles = wordsOf(labels.join()).map(roleOf).filter(Boolean).join();
  const at = breaks.length === 1 ? breaks[0] : roles === 'rotation,translation' && lists.length === 4 ? 3 : 0;
  if (![3, 9].includes(numbersOf(lists.slice(0, at)).length)) return [group];
  return [
    { labels, lists: lists.slice(0, at) },
    { labels: [], lists: lists.slice(at) },
  ];
}

/** Several groups as one, for where their labels are only those of rows. */
export function joined(groups: Group[]): Group {
  const texts = (part: 'label' | 'source' | 'commented'): string => groups.map((group) => group[part]).join('\n');
  const lists = groups.flatMap((group) => group.lists);
  const [label, source, commented] = [texts('label'), texts('source'), texts('commented')];
  return { label, name: '', role: undefined, lists, numbers: numbersOf(lists), source, commented };
}

/** Groups for a message: `Translation (3 numbers), Rotation (4)`. */
export function listOfGroups(groups: Group[]): string {
  const names = groups.slice(0, 8).map(({ name, numbers }) => `${name || 'a list'} (${numbers.length})`);
  return names.join(', ') + (groups.length > 8 ? '…' : '');
}
