import { type DecimalMark, decimalMark, markOf } from '../../explain/text/decimal-marks.js';
import { placedError, textError } from '../../explain/text/errors.js';
import { cellValue, isBlank, isNumeric, readable } from './cells.js';
import { type Job, numberText, rowConverter } from './quantities.js';
import { columnFields, type Row, rewrite } from './records.js';
import { isLabelled } from './survey.js';

/** What the rows of a file look like. */
export interface RowForm {
  delimiter: string;
  header: string[] | null;
  /** The columns to convert, in the order that `rowConverter` takes their numbers. */
  places: number[];
  /** How many columns a row has. */
  fewest: number;
  most?: number;
  /** `undefined` where the first rows do not show it. */
  mark: DecimalMark | undefined;
}

/** The text of each row, with the chosen columns converted and all else left alone. An error names its line. */
export async function* editRows(rows: AsyncIterable<Row>, form: RowForm, job: Job): AsyncGenerator<string> {
  const { delimiter, header, places } = form;
  const convert = rowConverter(job, places.length);
  let [mark, rowsWithoutValues] = [form.mark, 0];

  function read(cell: string, place: number): number {
    if (mark === undefined && /[.,]/.test(cell) && isNumeric(cell)) mark = firstMark(readable(cell), delimiter, job);
    const value = cellValue(cell, mark ?? '.');
    if (Number.isFinite(value)) return value;
    const column = `column ${readable(header?.[place] ?? '') || place + 1}`;
    if (isBlank(cell)) throw textError('invalid-file', `${column} is empty.`);
    const isOtherMark = Number.isNaN(value) && isNumeric(cell);
    const fault = isOtherMark ? `but the file's decimal mark is '${mark}'` : 'which is not a finite number';
    throw textError('invalid-file', `${column} holds '${readable(cell).slice(0, 40)}', ${fault}.`);
  }

  function edit(row: Row): string {
    const fields = columnFields(row.record, delimiter);
    const cells = fields.map((field) => row.record[field]);
    if (!isData(cells, row.raw, form)) return row.raw;
    // A subtotal, or a section's heading.
    if (places.every((place) => isBlank(cells[place]))) {
      rowsWithoutValues++;
      return row.raw;
    }
    const inputs = places.map((place) => read(cells[place], place));
    const numbers = convert(inputs);
    if (!numbers.every(Number.isFinite)) throw textError('not-finite', 'a number is too large to convert.');
    job.onRow?.(numbers);
    const hasCommas = mark === undefined ? delimiter === ';' : mark === ',';
    const replacements: string[] = [];
    for (const [index, place] of places.entries()) {
      const text = numberText(numbers[index], inputs);
      replacements[fields[place]] = hasCommas ? text.replace('.', ',') : text;
    }
    return rewrite(row, delimiter, replacements);
  }

  for await (const row of rows) {
    try {
      yield edit(row);
    } catch (error) {
      throw placedError(row.line, error);
    }
  }
  const left = `${rowsWithoutValues} ${rowsWithoutValues === 1 ? 'row' : 'rows'}`;
  if (rowsWithoutValues > 0) job.notices.add(`Left ${left} whose cells to convert are all empty.`);
}

/** False for an empty row, a comment or a repeated header. Throws for data with too few columns or too many. */
function isData(cells: string[], raw: string, { delimiter, header, places, fewest, most }: RowForm): boolean {
  if (!isNumeric(cells[places[0]] ?? '') || (raw.startsWith('#') && !isLabelled(cells, delimiter))) {
    const isComment = raw.startsWith('#') && !/^#[A-Z/0]+[!?]|^#N\/A/.test(raw);
    if (isComment || cells.every(isBlank) || raw.startsWith('```') || cells.join() === header?.join()) return false;
  }
  // A last column of words may hold the spaces that separate the others.
  const isExtra = (cell: string): boolean => (delimiter === ' ' ? isNumeric(cell) : !isBlank(cell));
  if (cells.length >= fewest && !cells.slice(most ?? cells.length).some(isExtra)) return true;
  const count = `${cells.length} ${cells.length === 1 ? 'column' : 'columns'}`;
  throw textError('invalid-file', `the row has ${count}, but should have ${Math.max(most ?? 0, fewest)}.`);
}

/** The decimal mark of a file, from the first of its numbers that holds a point or a comma. */
function firstMark(word: string, delimiter: string, { notices }: Job): DecimalMark {
  if (delimiter === ';' && word.includes('.') && markOf(word) === undefined) {
    notices.add(`The point in '${word}' was read as a decimal mark. If it marks thousands, pass --decimal comma.`);
  }
  return decimalMark([word], delimiter === ';', 'Pass --decimal comma or --decimal point.');
}
