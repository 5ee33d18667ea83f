import { textError } from './errors.js';

/** The text with ASCII for a typesetter's minus signs and dashes, and for the full-width forms of East Asian keyboards. */
export function withPlainCharacters(text: string): string {
  return text
    .replace(/[\u2010-\u2015\u2212\ufe63]/g, '-')
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
}

/** A decimal number with a point for its mark. */
export const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The value of one word, or `undefined` if it is no number. */
export function readNumber(word: string): number | undefined {
  // A type's suffix, as in `1.0f`, and Fortran's or Julia's letter for the exponent.
  const plain = word.replace(/(?<=[\d.])(?:_?f32|_?f64|[fdlh])$/i, '').replace(/(?<=[\d.])[df](?=[+-]?\d+$)/i, 'e');
  if (DECIMAL.test(plain)) return Number(plain);
  if (/^[+-]?(?:\.?[qs]?nan(?:f|32)?|1\.#(?:[qs]nan|ind)\d*)$/i.test(word)) return Number.NaN;
  if (/^[+-]?(?:\.?inf(?:f|32|inity)?|∞|1\.#inf\d*)$/i.test(word)) return word[0] === '-' ? -Infinity : Infinity;
  const fraction = /^([+-]?\d+)\/([1-9]\d*)$/.exec(word);
  return fraction === null ? undefined : Number(fraction[1]) / Number(fraction[2]);
}

const DIGITS = /\d(?:[\d.,]*\d)?/g;
const THOUSANDS = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const DECIMAL_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+$/;

/** The text with a point for its decimal mark and no thousands marks, so that every comma left is a separator. */
export function withDecimalPoints(text: string): string {
  const lines = text.split('\n');
  // A title's date or version says nothing of how the numbers below it are written.
  const isTitle = (line: string): boolean =>
    (line.match(/\p{L}{3,}/gu)?.length ?? 0) >= (line.match(DIGITS)?.length ?? 0);
  const body = lines.filter((line) => !isTitle(line)).join('\n') || text;
  const runs = body.match(DIGITS) ?? [];
  const withComma = runs.filter((run) => run.includes(','));
  if (withComma.length === 0 || /\d,[+-]/.test(body) || runs.length < 3) return text;

  const [first] = withComma;
  const line = lines.findIndex((each) => each.includes(first)) + 1;
  const hasPoints = runs.some((run) => /^\d+\.\d+$/.test(run) || (THOUSANDS.test(run) && run.includes('.')));
  if (withComma.every((run) => THOUSANDS.test(run))) {
    if (hasPoints) return text.replace(DIGITS, (run) => run.replaceAll(',', ''));
    if (!body.includes(';') && DECIMAL_COMMA.test(first)) {
      const readings = `${first.replace(',', '.')} or ${first.replace(',', '')}`;
      throw textError('ambiguous', `'${first}' may be ${readings}. Write it as one of those.`, { line });
    }
  }
  if (!withComma.every((run) => DECIMAL_COMMA.test(run))) return text;
  if (!hasPoints) return text.replace(DIGITS, (run) => run.replaceAll('.', '').replace(',', '.'));
  if (/\d,\s/.test(body)) return text;
  throw textError('ambiguous', `'${first}' has a decimal comma, but other numbers have a point. Use one mark.`, {
    line,
  });
}
