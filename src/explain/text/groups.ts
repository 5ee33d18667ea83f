import { checkNothingIsMissing } from './checks.js';
import { type Role, roleOf, wordsOf } from './labels.js';
import { namedOrder } from './names.js';
import { type Cell, hasRun, isCell, type Phrase } from './phrases.js';
import { type List, listOf } from './rows.js';

/** Numbers that stand together under one label. */
export interface Group {
  /** The words before its numbers, and before each of its rows. */
  label: string;
  role: Role | undefined;
  lists: List[];
  cells: Cell[];
  numbers: number[];
  /** Its lines as they were pasted, from the end of the group before it. */
  source: string;
}

type LabelledList = List & { label: string };

const numbersOf = (lists: List[]): number[] => lists.flatMap(({ cells }) => cells.map(({ value }) => value));
const labelsOf = (lists: LabelledList[]): string[] => lists.map(({ label }) => label).filter(Boolean);
const lastLine = (lists: List[] = []): number => lists.at(-1)?.items.at(-1)?.line ?? 0;

export function groupOf(lists: List[], source: string, label = '', role?: Role): Group {
  return { label, role, lists, cells: lists.flatMap(({ cells }) => cells), numbers: numbersOf(lists), source };
}

/** How many numbers each of its lists has: `'3,3,3'`. */
export const shapeOf = ({ lists }: Group): string => lists.map(({ cells }) => cells.length).join();

/** Splits the phrases of `pasted` into labelled groups. Whatever might be a cell but is no number is an error. */
export function readGroups(phrases: Phrase[], pasted: string): Group[] {
  const runs: LabelledList[][] = [];
  const others: Phrase[] = [];
  let words: string[] = [];
  for (const [index, phrase] of phrases.entries()) {
    const isData = holdsData(phrase, phrases[index + 1]);
    const leading = isData ? phrase.items.slice(0, phrase.items.findIndex(isCell)) : phrase.items;
    words.push(phrase.key, leading.map(({ word }) => word).join(' '));
    if (isData) {
      const list = { ...listOf(phrase), label: words.filter((word) => /\p{L}/u.test(word)).join('\n') };
      if (runs.length > 0 && continues(runs[runs.length - 1], list)) runs[runs.length - 1].push(list);
      else runs.push([list]);
      words = [];
    } else others.push(phrase);
  }
  checkNothingIsMissing(runs.flat(), others);

  // A lone `t: 0.5` or `Scale: 2` is a time or a part of a title, unless that is the scale of a rotation.
  const hasRotation = runs.some(([{ label }]) => roleOf(label) === 'rotation');
  const strayRoles: unknown[] = hasRotation ? ['translation'] : ['translation', 'scale'];
  const kept = runs.filter((run) => numbersOf(run).length > 1 || !strayRoles.includes(roleOf(run[0].label)));
  const lines = pasted.split('\n');
  return kept.flatMap(withTranslationApart).map((lists, index, all) => {
    const start = Math.min(lastLine(all[index - 1]), lists[0].items[0].line - 1);
    // A list's closing bracket may have a line of its own.
    const end = lastLine(lists) + (/^\s*\]/.test(lines[lastLine(lists)]) ? 1 : 0);
    const source = lines.slice(start, index === all.length - 1 ? undefined : end).join('\n');
    const [labels, comment] = [labelsOf(lists), /(?:[#%]|\/\/).*/.exec(source)?.[0]];
    return groupOf(lists, source, labels.join('\n'), roleOf(labels[0] ?? comment ?? ''));
  });
}

/** Three numbers in a row are data whatever stands beside them. Fewer, with a word or a key, are mostly a label. */
function holdsData({ items, key }: Phrase, next: Phrase | undefined): boolean {
  const cells = items.filter(isCell);
  if (hasRun(items, 3) || (roleOf(`${key} ${items[0]?.word}`) && namedOrder(cells))) return true;
  if (cells.length === 0 || cells[0] !== items[0]) return false;
  if (roleOf(key) !== undefined) return cells.length === items.length || cells.length >= 3;
  // Eigen prints a column's first number on the line of its label.
  const isAboveNumber = next?.key === '' && next.depth === 0 && next.items.length === 1 && isCell(next.items[0]);
  return cells.length === items.length && (key === '' || (/^\w$/.test(key) && items.length === 1 && isAboveNumber));
}

/** A list goes on with a group if it has no label, or the next of a series: `row 0`, `row 1`; `x_axis`, `y_axis`. */
function continues(run: LabelledList[], { label, cells, isApart }: LabelledList): boolean {
  const width = run[0].cells.length;
  if (label === '' && run[0].label === '') return true;
  // A vector whose numbers have names is whole.
  if (label === '' && namedOrder(run[0].cells) && !namedOrder(cells)) return false;
  if (label === '') return width === cells.length || (width > 1 && !isApart);
  const last = run.findLast((list) => list.label)?.label ?? '';
  const isRepeated = last.split('\n').at(-1) === label.split('\n').at(-1);
  // A second `position: 1 2 3` is another position, and no row.
  if (isRepeated && width > 1 && roleOf(label) && !/row|col|axis/i.test(label)) return false;
  const [before, now] = [last, label].map((text) => ` ${wordsOf(text).join(' ')}`.replace(/ [xyzw]\b/g, ''));
  return width === cells.length && width <= 4 && before.endsWith(now);
}

/** Nine numbers and three are a 3 by 3 and its translation, where one break in their form, or their label, says so. */
function withTranslationApart(lists: LabelledList[]): LabelledList[][] {
  if (numbersOf(lists).length !== 12 || lists.some(({ cells }) => cells.length === 4)) return [lists];
  const forms = lists.map(({ cells, depth }) => `${cells.length} ${depth}`);
  const breaks = [...lists.keys()].filter((at) => at > 0 && (lists[at].isApart || forms[at] !== forms[at - 1]));
  const roles = wordsOf(labelsOf(lists).join()).map(roleOf).filter(Boolean).join();
  const at = breaks.length === 1 ? breaks[0] : roles === 'rotation,translation' && lists.length === 4 ? 3 : 0;
  const [before, after] = [lists.slice(0, at), lists.slice(at).map((list) => ({ ...list, label: '' }))];
  return [3, 9].includes(numbersOf(before).length) ? [before, after] : [lists];
}

/** Several groups as one, for where their labels are only those of rows or of single numbers. */
export function joined(groups: Group[]): Group {
  const [sources, labels] = [groups.map(({ source }) => source), groups.map(({ label }) => label)];
  const lists = groups.flatMap((group) => group.lists);
  return groupOf(lists, sources.join('\n'), labels.join('\n'), groups.find(({ role }) => role)?.role);
}

/** What a message calls a group: the part of its label that names a role, or else the last that is no printer's habit. */
export function nameOf({ label }: Group): string {
  const parts = label.split('\n').filter((part) => !/^(?:rows|cols|dt|data|array|[dfi])$|^!/.test(part));
  return (parts.findLast(roleOf) ?? parts.at(-1) ?? label).slice(0, 40);
}

/** Groups for a message: `Translation (3), Rotation (4)`. */
export function listOfGroups(groups: Group[]): string {
  const names = groups.slice(0, 8).map((group) => `${nameOf(group) || 'a list'} (${group.numbers.length})`);
  return names.join(', ') + (groups.length > 8 ? '…' : '');
}
