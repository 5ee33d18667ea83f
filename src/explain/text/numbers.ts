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
