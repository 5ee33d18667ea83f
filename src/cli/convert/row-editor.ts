import { type DecimalMark, decimalMark, markOf } from '../../explain/text/decimal-marks.js';
import { textError } from '../../explain/text/errors.js';
import { cellValue, isBlank, isNumeric, readable } from './cells.js';
import { numberText } from './quantities.js';
import { type CsvRecord, columnFields, rewrite } from './records.js';
import { isLabelled, type Survey } from './survey.js';

/** Converts the chosen columns of each row of data, and leaves the rest of its text alone. */
export class RowEditor {
  readonly #assumptions: string[] = [];
  #rowsWithoutValues = 0;
  readonly #survey: Survey;
  readonly #places: number[];
  readonly #convert: (numbers: number[]) => number[];
  /** A row needs as many columns as reach the last number, or a missing cell would shift the others unseen. */
  readonly #fewest: number;
  readonly #most: number;
  /** `undefined` until a number with a fraction has been seen. */
  #mark: DecimalMark | undefined;

  constructor(survey: Survey, places: number[], convert: (numbers: number[]) => number[], mark?: DecimalMark) {
    const { header, samples } = survey;
    this.#survey = survey;
    this.#places = places;
    this.#convert = convert;
    this.#most = (header ?? samples[0]).length;
    this.#fewest = Math.max(
      Math.min(this.#most, (samples[0] ?? []).findLastIndex(isNumeric) + 1),
      Math.max(...places) + 1,
    );
    const cells = samples.flatMap((sample) => places.map((place) => sample[place] ?? ''));
    this.#mark = mark ?? cells.map(readable).map(markOf).find(Boolean);
  }

  /** What was assumed or left so far, for the user to be told. */
  notices(): string[] {
    const count = this.#rowsWithoutValues;
    const left = `Left ${count} ${count === 1 ? 'row whose' : 'rows whose'} cells to convert are all empty.`;
    return count > 0 ? [...this.#assumptions, left] : this.#assumptions;
  }

  /** The row's new text and numbers, or `null` where it has none to convert, as in a comment or a repeated header. */
  edit(row: CsvRecord): { text: string; numbers: number[] } | null {
    const { delimiter, header } = this.#survey;
    const fields = columnFields(row.record, delimiter);
    const cells = fields.map((field) => row.record[field]);
    if (!isNumeric(cells[this.#places[0]] ?? '') || (row.raw.startsWith('#') && !isLabelled(cells, delimiter))) {
      if (cells.every(isBlank) || row.raw.startsWith('```') || cells.join() === header?.join()) return null;
      if (row.raw.startsWith('#') && !/^#[A-Z/0]+[!?]|^#N\/A/.test(row.raw)) return null;
    }
    // A last column of words may hold the spaces that separate the others.
    const extra = cells.slice(this.#most).filter((cell) => (delimiter === ' ' ? isNumeric(cell) : !isBlank(cell)));
    if (cells.length < this.#fewest || extra.length > 0) {
      const expected = Math.max(this.#most, this.#fewest);
      throw textError(
        'invalid-file',
        `the row has ${cells.length} ${cells.length === 1 ? 'column' : 'columns'}, but should have ${expected}.`,
      );
    }

    // A subtotal, or a section's heading.
    if (this.#places.every((place) => isBlank(cells[place]))) {
      this.#rowsWithoutValues++;
      return null;
    }

    const inputs = this.#places.map((place) => this.#read(cells[place], place));
    const numbers = this.#convert(inputs);
    if (!numbers.every(Number.isFinite)) throw textError('not-finite', 'a number is too large to convert.');
    const mark = this.#mark ?? (delimiter === ';' ? ',' : '.');
    const replacements: string[] = [];
    this.#places.forEach((place, index) => {
      const text = numberText(numbers[index], inputs);
      replacements[fields[place]] = mark === '.' ? text : text.replace('.', mark);
    });
    return { text: rewrite(row, delimiter, replacements), numbers };
  }

  #read(cell: string, place: number): number {
    if (this.#mark === undefined && /[.,]/.test(cell) && isNumeric(cell)) this.#mark = this.#markOf(readable(cell));
    const value = cellValue(cell, this.#mark ?? '.');
    if (Number.isFinite(value)) return value;
    const column = `column ${readable(this.#survey.header?.[place] ?? '') || place + 1}`;
    if (isBlank(cell)) throw textError('invalid-file', `${column} is empty.`);
    const isOtherMark = Number.isNaN(value) && isNumeric(cell);
    const fault = isOtherMark ? `but the file's decimal mark is '${this.#mark}'` : 'which is not a finite number';
    throw textError('invalid-file', `${column} holds '${readable(cell).slice(0, 40)}', ${fault}.`);
  }

  /** For a file whose first rows do not show their mark. */
  #markOf(word: string): DecimalMark {
    const hasSemicolons = this.#survey.delimiter === ';';
    if (hasSemicolons && word.includes('.') && markOf(word) === undefined) {
      this.#assumptions.push(
        `The point in '${word}' was read as a decimal mark. If it marks thousands, pass --decimal comma.`,
      );
    }
    return decimalMark([word], hasSemicolons, 'Pass --decimal comma or --decimal point.');
  }
}
