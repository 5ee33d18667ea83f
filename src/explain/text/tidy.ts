import { MINUS_SIGNS, TextError, withDecimalPoints } from './numbers.js';

/** The most characters that are read. Every pattern here is bounded, so longer text is the only way to be slow. */
export const LONGEST_TEXT = 65_536;

/** What printers put round a matrix, and what stands in its place. No rule adds or removes a line. */
const NOISE: readonly (readonly [RegExp, string])[] = [
  // Marks that cannot be seen, and a terminal's colours.
  [/\p{Cc}\[[\d;]{0,16}m|\p{Cf}/gu, ''],
  [MINUS_SIGNS, '-'],
  // Comments, but for a spreadsheet's errors, such as #REF!.
  [/\/\*.{0,200}?\*\/|(?<!:)\/\/.*|(?<!\S)[#%](?![A-Z/0]{3,5}[!?]|N\/A).*/g, ' '],
  // XML tags, template arguments, addresses and clock times.
  [/<\/?[a-z][^<>()\n]{0,200}>|\b0x[\da-f]+\b|\b\d\d?:\d\d:\d\d(?:[.,:]\d+)?/gi, ' '],
  [/\\(?:begin|end|left|right)(?:\{\w{1,12}\*?\}){0,2}|\\n|\\t/g, ' '],
  [/\\\\/g, ';'],
  // A debugger shows each of GLM's components under three names.
  [/(?<=\b[xyzw] ?= ?\S{1,40})(?: [rgbastpq] ?= ?[^\s}]{1,40}){2}/g, ''],
  [/\bnan\(\w{0,20}\)/gi, 'nan'],
  // NumPy's scalars in a list.
  [/\b(?:np\.|numpy\.)?float(?:16|32|64)\(([^(),\n]{1,40})\)/g, '$1'],
  // Sizes: Array(16), (16) [, 4 x 4, shape=(4, 4), Size([4, 4]), float[4][4].
  [/(?<=Array|Buffer)\(\d+\)|\(\d+\)(?= ?\[)|\b[34] ?[x×] ?[34]\b/g, ' '],
  [/\b(?:shape|size)[ =:]{0,3}\(\[?\d+(?:, ?\d*)?\]?\)/gi, ' '],
  [/\b(?:const )?(?:float|double|f32|f64|single)\b ?(?:\[\d+\]){0,2}/gi, ' '],
  // Fixed-width columns that have run together.
  [/(?<=\.\d{1,20})-(?=\d{1,20}\.)/g, ' -'],
];

/** The text with plain line ends, minus signs and decimal points, and without the noise that holds digits. */
export function tidy(text: string): string {
  if (text.length > LONGEST_TEXT) {
    throw new TextError(`the text has ${text.length} characters, but the most that is read is ${LONGEST_TEXT}.`);
  }
  let tidied = text.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  for (const [pattern, replacement] of NOISE) tidied = tidied.replace(pattern, replacement);
  return withDecimalPoints(withoutBullets(tidied));
}

/** A dash before every line of numbers is a list's bullet, as in YAML, and no sign. */
function withoutBullets(text: string): string {
  const hasBareLine = /^[ \t]*[+-]?[\d.]+[\s,]/m.test(text);
  return hasBareLine ? text : text.replace(/^[ \t]*(?:- +)+/gm, '');
}
