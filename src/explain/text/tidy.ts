import { withDecimalPoints } from './decimal-marks.js';
import { textError } from './errors.js';
import { withPlainCharacters } from './numbers.js';

/** The most characters that are read. Every pattern here is bounded, so longer text is the only way to be slow. */
export const LONGEST_TEXT = 65_536;

/** Marks that cannot be seen, and a terminal's colours. */
const INVISIBLE = /\p{Cc}\[[\d;]{0,16}m|\p{Cf}/gu;

/** Comments, but for a spreadsheet's errors, such as #REF!. */
const COMMENTS = /\/\*.{0,200}?\*\/|(?<!:)\/\/.*|(?<!\S)[#%](?![A-Z/0]{3,5}[!?]|N\/A).*/g;

/** What printers put round a matrix, and what stands in its place. No rule adds or removes a line. */
const NOISE: readonly (readonly [RegExp, string])[] = [
  [/\bnan\(\w{0,20}\)/gi, 'nan'],
  // XML tags and template arguments, unless they hold the numbers.
  [/<\/?[a-z](?![^<>]{0,200}(?:\d[ ,]{1,4}[-\d][^<>]{0,30}){5})[^<>()\n]{0,200}>/gi, ' '],
  [/\/>/g, ' '],
  // Addresses, clock times and a log's time stamps.
  [/\b0x[\da-f]+\b|\b\d\d?:\d\d:\d\d(?:[.,:]\d+)?|\[\d{9,10}\.\d{1,9}\]/gi, ' '],
  // What Qt says of a matrix before it prints it.
  [/(?<=QMatrix4x4\()type:.*/g, ''],
  [/\\(?:begin|end|left|right)(?:\{\w{1,12}\*?\}){0,2}|\\n|\\t/g, ' '],
  [/\\\\/g, ';'],
  // A debugger shows each of GLM's components under three names.
  [/\{([xyzw] = [^\s,]{1,40})(?:, [rgbastpq] = [^\s,}]{1,40}){2}\}/g, '$1'],
  [/(?<=\b[xyzw] ?= ?\S{1,40})(?: [rgbastpq] ?= ?[^\s}]{1,40}){2}/g, ''],
  // NumPy's scalars in a list.
  [/\b(?:np\.|numpy\.)?float(?:16|32|64)\(([^(),\n]{1,40})\)/g, '$1'],
  // Sizes: Array(16), (16) [, 4 x 4, shape=(4, 4), Size([4, 4]), CPUFloatType{4,4}, float[4][4].
  [/(?<=Array|Buffer)\(\d+\)|\(\d+\)(?= ?\[| = \$)|\b[34] ?[x×] ?[34]\b/g, ' '],
  [/\.?(?:\b(?:(?:re)?shape|size|strides|Mat_)|Type)[ =:]{0,3}[([{]{1,2}\d+(?:, ?\d*){0,3}[\])}]{1,2}/gi, ' '],
  // Godot 3 puts a dash between a basis and its origin.
  [/^(\s{0,80}(?:[-\d.e]{1,30}, ){8}[-\d.e]{1,30}) - /, 'basis: $1 origin: '],
  // Chrome copies an opened object with each name, colon and value on a line of its own.
  [/\n: ?\n(.*)/g, ': $1\n\n'],
  [/\b(?:const )?(?:float[34]?|double|f32|f64|single)\b ?(?:\[\d+\]){0,2}/gi, ' '],
  // A spreadsheet's thousands, where the cell's separators show that they are one number. A bare comma may be decimal.
  [/(?<=(?:^|[;\t]|,(?="))"?[+-]?[1-9]\d{0,2})[ '\u00a0\u2019\u202f](?=\d{3}(?:[.,]\d+)?(?:[";\t]|$))/gm, ''],
  // Fixed-width columns that have run together.
  [/(?<=\.\d{1,20})-(?=\d{1,20}\.)/g, ' -'],
];

/** Pasted text, ready to be split. All three have the same lines. */
export interface TidyText {
  /** With plain line ends, minus signs and decimal points, and without the noise that holds digits. */
  text: string;
  /** As it was pasted, where its printer shows: without the comments, and with them. */
  sourceLines: string[];
  commentedLines: string[];
}

export function tidy(text: string): TidyText {
  if (text.length > LONGEST_TEXT) {
    throw textError(
      'too-large',
      `the text has ${text.length} characters, but the most that is read is ${LONGEST_TEXT}.`,
    );
  }
  const plain = withPlainCharacters(text.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(INVISIBLE, ''));
  const source = withoutComments(plain);
  let tidied = withTagsAsKeys(withCellsApart(withRepeatsSpelt(source)));
  for (const [pattern, replacement] of NOISE) tidied = tidied.replace(pattern, replacement);
  tidied = withMatlabUndone(withDecimalPoints(withoutBullets(tidied)));
  return { text: tidied, sourceLines: source.split('\n'), commentedLines: plain.split('\n') };
}

/** A matrix that stands wholly in comments, as Maya prints results, is kept. */
function withoutComments(text: string): string {
  const rest = text.replace(COMMENTS, ' ');
  return /\d/.test(rest) ? rest : text.replace(/\/\/|\/\*|\*\/|[#%]/g, ' ');
}

/** A spreadsheet that quotes a number for the comma in it has used the bare commas between cells. They become tabs. */
function withCellsApart(text: string): string {
  const hasQuotedComma = /(?:^|,)"[+-]?\d[\d.\s]{0,20}(?:,\d{3}){0,3},\d[\d.e+-]{0,30}"(?:,|$)/im.test(text);
  return hasQuotedComma ? text.replace(/"[^"\n]{0,200}"|,/g, (part) => (part === ',' ? '\t' : part)) : text;
}

/** An XML element's name labels what it holds. A template's argument has no closing tag. */
function withTagsAsKeys(text: string): string {
  const closed = new Set(text.match(/(?<=<\/)\w+(?=>)/g));
  return text.replace(/<(\w+)(?: [^<>\n]{0,200}[^/])?>/g, (tag, name) =>
    closed.has(name) && !/="[-\d][^"]* /.test(tag) ? ` ${name}: ` : tag,
  );
}

/** MATLAB and Octave break wide rows into blocks of columns, and print a common factor above the numbers. */
function withMatlabUndone(text: string): string {
  const heading = / {0,80}Columns? \d+(?: (?:through|and) \d+)?:? *\n/;
  const lines = String.raw`(?:(?:[-+.\d \t]|(?<=\d)e|NaN|Inf)*(?:\n|$)){1,24}`;
  const sideBySide = (blocks: string): string => {
    const rows = blocks.split('\n').map(() => '');
    for (const block of blocks.split(heading)) {
      for (const [index, line] of (block.match(/^.*\S.*$/gm) ?? []).entries()) rows[index] += ` ${line}`;
    }
    return rows.join('\n');
  };
  const scaled = (_: string, factor: string, rows: string): string =>
    rows.replace(/[\d.]+(?:e[+-]?\d+)?/g, (cell) => (Number(cell) * Number(factor)).toPrecision(15));
  return text
    .replace(new RegExp(`^(?:${heading.source}${lines})+`, 'gm'), sideBySide)
    .replace(
      new RegExp(String.raw`^[ \t]{0,80}(\d{1,20}(?:\.\d{1,20})?(?:e[+-]?\d{1,3})?) ?\*(?=[ \t]*$)(${lines})`, 'gim'),
      scaled,
    );
}

/** gdb shortens a run of one value to `0 <repeats 11 times>`. */
function withRepeatsSpelt(text: string): string {
  const run = /([^\s{,]{1,30}) <repeats (1\d) times>/g;
  return text.replace(run, (_, value, count) => Array(Number(count)).fill(value).join(', '));
}

/** A dash before every line of numbers is a list's bullet, as in YAML, and no sign. */
function withoutBullets(text: string): string {
  const hasBareLine = /^[ \t]*[+-]?[\d.]+[\s,]/m.test(text);
  return hasBareLine ? text : text.replace(/^[ \t]*(?:- +)+/gm, '');
}
