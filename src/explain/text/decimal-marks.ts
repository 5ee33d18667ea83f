import { textError } from './errors.js';
import { DECIMAL } from './numbers.js';

export type DecimalMark = '.' | ',';

const GROUPED: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?[1-9]\d{0,2}(?:[,'’\s]\d{3})+(?:\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(?:[.'’\s]\d{3})+(?:,\d*)?$/,
};

/** A number whose decimal mark is `mark`, with a point for it and no thousands marks; or `null` if it is none. */
export function plainNumber(word: string, mark: DecimalMark): string | null {
  let text = GROUPED[mark].test(word) ? word.replace(mark === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '') : word;
  if (mark === ',') text = text.includes('.') ? '' : text.replace(',', '.');
  return DECIMAL.test(text) ? text : null;
}

/** The one decimal mark that `word` can be read with, or `undefined` where both do, as for 12 and for 1,234. */
export function markOf(word: string): DecimalMark | undefined {
  const [withPoint, withComma] = [plainNumber(word, '.') !== null, plainNumber(word, ',') !== null];
  return withPoint === withComma ? undefined : withPoint ? '.' : ',';
}

/**
 * The decimal mark of some numbers, of which one at least holds a point or a comma. Where all look like 1,234 or 1.234,
 * a point is decimal, and so is a comma between semicolons, which are there for that reason. Else it throws `remedy`.
 */
export function decimalMark(words: string[], hasSemicolons: boolean, remedy: string, line?: number): DecimalMark {
  const sure = words.map(markOf).find(Boolean);
  if (sure !== undefined) return sure;
  if (words.some((word) => word.includes('.'))) return '.';
  if (hasSemicolons) return ',';
  const word = words.find((each) => each.includes(',')) as string;
  const readings = `${plainNumber(word, ',')} or ${plainNumber(word, '.')}`;
  throw textError('ambiguous', `'${word}' may be ${readings}. ${remedy}`, { line, word });
}

const DIGITS = /\d(?:[\d.,]*\d)?/g;

/** The text with a point for its decimal mark and no thousands marks, so that every comma left is a separator. */
export function withDecimalPoints(text: string): string {
  const lines = text.split('\n');
  // A title's date or version says nothing of how the numbers below it are written.
  const isTitle = (line: string): boolean =>
    (line.match(/\p{L}{3,}/gu)?.length ?? 0) >= (line.match(DIGITS)?.length ?? 0);
  const body = lines.filter((line) => !isTitle(line)).join('\n') || text;
  const runs = body.match(DIGITS) ?? [];
  const withComma = runs.filter((run) => run.includes(','));
  const allRead = (mark: DecimalMark): boolean => withComma.every((run) => plainNumber(run, mark) !== null);
  if (withComma.length === 0 || /\d,[+-]/.test(body) || runs.length < 3 || !(allRead('.') || allRead(','))) return text;

  const [word] = withComma;
  const line = lines.findIndex((each) => each.includes(word)) + 1;
  const mark = decimalMark(runs, body.includes(';'), 'Write it as one of those.', line);
  const isMixed = !allRead(mark) || (mark === ',' && runs.some((run) => /^\d+\.\d+$/.test(run)));
  if (!isMixed) return text.replace(DIGITS, (run) => plainNumber(run, mark) ?? run);
  if (/\d,\s/.test(body)) return text;
  throw textError('ambiguous', `'${word}' has a decimal comma, but other numbers have a point. Use one mark.`, {
    line,
    word,
  });
}
