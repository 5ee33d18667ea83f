import { withDecimalPoints } from './decimal-marks.js';
import { textError } from './errors.js';
import { withPlainCharacters } from './numbers.js';

/** The most characters that are read. Every pattern here is bounded, so longer text is the only way to be slow. */
export const LONGEST_TEXT = 65_536;

/** Marks that cannot be seen, and a terminal's colours. */
const INVISIBLE = /\p{Cc}\[[\d;]{0,16}m|\p{Cf}/gu;
/** Comments, but for a spreadsheet's errors, such as #REF!. */
const COMMENTS = /\/\*.{0,200}?\*\/|(?<!:)\/\/.*|(?<!\S)[#%](?![A-Z/0]{3,5}[!?]|N\/A).*/g;

const NUMBER_LINES = String.raw`(?:(?:[-+.\d \t;]|(?<=\d)e|NaN|Inf)*(?:\n|$)){1,24}`;
const NUMBER = String.raw`[-+]?[\d.]{1,30}(?:e[-+]?\d{1,3})?`;
const VECTOR = String.raw`(?:[\w ]{0,12}(?=[([{])(?:[^\d)\]}]{1,90}${NUMBER}){3}|(?:${NUMBER}(?:,? {1,30}|,(?=\S{0,60}\.))){2}${NUMBER})`;
const BLOCK_HEADING = / {0,80}Columns? \d+(?: (?:through|and) \d+)?:? *\n/;
const COMMON_FACTOR = /^[ \t]{0,80}(\d{1,20}(?:\.\d{1,20})?(?:e[+-]?\d{1,3})?) ?\*(?=[ \t]*$)/;

/** What printers put round a matrix, and what stands in its place. No rule adds or removes a line. */
const NOISE: readonly (readonly [RegExp, string | ((whole: string, ...parts: string[]) => string)])[] = [
  [/\bnan\(\w{0,20}\)/gi, 'nan'],
  // gdb shortens a run of one value to `0 <repeats 11 times>`.
  [/([^\s{,]{1,30}) <repeats (1\d) times>/g, (_, value, count) => Array(Number(count)).fill(value).join(', ')],
  // An XML element's name labels what it holds. Other tags and template arguments go, unless they hold the numbers.
  [/<(\w+)(?![^<>]{0,200}="[-\d][^"]{0,40} )(?: [^<>\n]{0,200}[^/\n])?>(?=.{0,2000}?<\/\1>)/gs, ' $1: '],
  [/<\/?[a-z](?![^<>]{0,200}(?:\d[ ,]{1,4}[-\d][^<>]{0,30}){5})[^<>()\n]{0,200}>|\/>/gi, ' '],
  // Addresses, clock times, a log's time stamps, and what Qt says of a matrix before it prints it.
  [/\b0x[\da-f]+\b|\b\d\d?:\d\d:\d\d(?:[.,:]\d+)?|\[\d{9,10}\.\d{1,9}\]|(?<=QMatrix4x4\()type:.*/gi, ' '],
  // LaTeX, and escaped line ends.
  [/\\(?:begin|end|left|right)(?:\{\w{1,12}\*?\}){0,2}|\\n|\\t/g, ' '],
  [/\\\\/g, ';'],
  // A debugger shows each of GLM's components under three names.
  [/\{([xyzw] = [^\s,]{1,40})(?:, [rgbastpq] = [^\s,}]{1,40}){2}\}/g, '$1'],
  [/(?<=\b[xyzw] ?= ?\S{1,40})(?: [rgbastpq] ?= ?[^\s}]{1,40}){2}/g, ''],
  // NumPy's scalars in a list; and its column of whole numbers, which are no indices.
  [/\b(?:np\.|numpy\.)?float(?:16|32|64)\(([^(),\n]{1,40})\)/g, '$1'],
  [/\[(?:\s{0,80}\[[-\d. ]{1,30}\],?){3,16}\s{0,80}\]/g, (column) => column.replaceAll(']', ' ]')],
  // A cell's `(0, 3)` or `[0,3]` is its indices.
  [/[[(]([0-4]), ?([0-4])[\])](?=[ \t:=]{1,80}[-+.\dni])/gi, '[$1][$2]'],
  // Sizes and counts: Array(16), (16) [, 4 x 4; shape=(4, 4), Size([4, 4]), CPUFloatType{4,4}; pose (2), Mat(4, 4).
  [/(?<=Array|Buffer)\(\d+\)|\(\d+\)(?= ?\[| = \$)|\b[34] ?[x×] ?[34]\b/g, ' '],
  [/\.?(?:\b(?:(?:re)?shape|size|strides|Mat_)|Type)[ =:]{0,3}[([{]{1,2}\d+(?:, ?\d*){0,3}[\])}]{1,2}/gi, ' '],
  [/^([^([\n]{0,200}\p{L} {0,3})\(\d+(?:, ?\d+)?\)/gmu, '$1 '],
  // A bare x names one number, but before a whole vector it names an axis.
  [new RegExp(String.raw`(?<![\w.])([xyzw])(?=["']? ?[:=]\s{0,80}${VECTOR})`, 'gi'), '$1_axis'],
  // Godot 3 puts a dash between a basis and its origin.
  [/^(\s{0,80}(?:[-\d.e]{1,30}, ){8}[-\d.e]{1,30}) - /, 'basis: $1 origin: '],
  // Chrome copies an opened object with each name, colon and value on a line of its own.
  [/\n: ?\n(.*)/g, ': $1\n\n'],
  // The names of types, with their sizes: float[4][4].
  [/\b(?:const )?(?:float[34]?|double|f32|f64|single)\b ?(?:\[\d+\]){0,2}/gi, ' '],
  // A spreadsheet's thousands, where the cell's separators show that they are one number. A bare comma may be decimal.
  [/(?<=(?:^|[;\t]|,(?="))"?[+-]?[1-9]\d{0,2})[ '\u00a0\u2019\u202f](?=\d{3}(?:[.,]\d+)?(?:[";\t]|$))/gm, ''],
  // Fixed-width columns that have run together.
  [/(?<=\.\d{1,20})-(?=\d{1,20}\.)/g, ' -'],
  // MATLAB and Octave break wide rows into blocks of columns, and print a common factor above the numbers.
  [new RegExp(`^(?:${BLOCK_HEADING.source}${NUMBER_LINES})+`, 'gm'), sideBySide],
  [new RegExp(`${COMMON_FACTOR.source}(${NUMBER_LINES})`, 'gim'), (_, factor, rows) => scaled(rows, Number(factor))],
];

/** Pasted text with plain line ends and minus signs, and nothing that cannot be seen. */
export function plainText(text: string): string {
  const fault = `the text has ${text.length} characters, but the most that is read is ${LONGEST_TEXT}.`;
  if (text.length > LONGEST_TEXT) throw textError('too-large', fault);
  return withPlainCharacters(text.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(INVISIBLE, ''));
}

/** Plain text, line for line, with decimal points, and without its comments or the noise that holds digits. */
export function tidy(plain: string): string {
  let text = withCellsApart(withoutComments(plain));
  for (const [pattern, replacement] of NOISE) text = text.replace(pattern, replacement as string);
  // A dash before every line of numbers is a list's bullet, as in YAML, and no sign.
  const hasBareLine = /^[ \t]*[+-]?[\d.]+[\s,]/m.test(text);
  return withDecimalPoints(hasBareLine ? text : text.replace(/^[ \t]*(?:- +)+/gm, ''));
}

/** A matrix that stands wholly in comments, as Maya prints results, is kept. */
export function withoutComments(text: string): string {
  const rest = text.replace(COMMENTS, ' ');
  return /\d/.test(rest) ? rest : text.replace(/\/\/|\/\*|\*\/|[#%]/g, ' ');
}

/** A spreadsheet that quotes a number for the comma in it has used the bare commas between cells. They become tabs. */
function withCellsApart(text: string): string {
  const hasQuotedComma = /(?:^|,)"[+-]?\d[\d.\s]{0,20}(?:,\d{3}){0,3},\d[\d.e+-]{0,30}"(?:,|$)/im.test(text);
  return hasQuotedComma ? text.replace(/"[^"\n]{0,200}"|,/g, (part) => (part === ',' ? '\t' : part)) : text;
}

function sideBySide(blocks: string): string {
  const rows = blocks.split('\n').map(() => '');
  for (const block of blocks.split(BLOCK_HEADING)) {
    for (const [index, line] of (block.match(/^.*\S.*$/gm) ?? []).entries()) rows[index] += ` ${line}`;
  }
  return rows.join('\n');
}

function scaled(rows: string, factor: number): string {
  return rows.replace(/[\d.]+(?:e[+-]?\d+)?/g, (cell) => (Number(cell) * factor).toPrecision(15));
}
