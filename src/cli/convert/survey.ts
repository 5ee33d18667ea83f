import { parse } from 'csv-parse/sync';
import { isBlank, isNumeric, readable } from './cells.js';
import { looksLikeHeader } from './columns.js';
import { columnFields, parserOptions, type Row } from './records.js';

/** What the beginning of a file shows of its form. */
export interface Survey {
  delimiter: string;
  header: string[] | null;
  /** How many records stand before the data: titles, the header, and a row of units. */
  preamble: number;
  /** The first rows that hold three numbers or more, as columns. */
  samples: string[][];
}

/** In order of preference: a file that two of them split equally well has decimal commas, or padding. */
const DELIMITERS = ['\t', ';', ',', '|', ' '];
const UNIT = /^[[(]?(?:|-|[cmk]?m|ft|in|m?s|deg|rad|met(?:er|re)s?)[\])]?$/i;

const countNumbers = (cells: string[]): number => cells.filter(isNumeric).length;
const countFilled = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length;
const isData = (cells: string[]): boolean => countNumbers(cells) >= 3 && !readable(cells[0]).startsWith('# ');

/** True for a row of data whose name is such as `#12` or `#ff8800`. Where spaces separate, that is a comment. */
export function isLabelled(cells: string[], delimiter: string): boolean {
  return delimiter !== ' ' && /^#\S/.test(cells[0] ?? '') && countNumbers(cells) >= 3;
}

/** Finds the separator, the header and the first row of data in `head`, which holds whole lines. */
export function surveyTable(head: string): Survey {
  const surveys = DELIMITERS.map((delimiter) => surveyWith(head, delimiter));
  const score = ({ samples, header }: Survey): number =>
    samples.length + (header !== null && looksLikeHeader(header) ? 0.5 : 0);
  return surveys.reduce((best, survey) => (score(survey) > score(best) ? survey : best));
}

function surveyWith(head: string, delimiter: string): Survey {
  // The wrong separator, or the cut at the end of the head, may break a quote. The real pass reports real faults.
  const options = { ...parserOptions(delimiter), to: 500, skip_records_with_error: true };
  const records = parse(head, options) as unknown as Row[];
  const rows = records.map(({ record }) => columnFields(record, delimiter).map((field) => record[field]));
  const isComment = (index: number): boolean => records[index].raw.startsWith('#');

  // A title may hold numbers, or name the axes. The header is the last row that names them before the data.
  const isHeader = (cells: string[]): boolean => countNumbers(cells) === 0 && looksLikeHeader(cells);
  const firstNamed = rows.findIndex(isHeader);
  const plain = rows.findIndex((cells, index) => index > firstNamed && isData(cells) && !isComment(index));
  const found =
    plain >= 0 ? plain : rows.findIndex((cells, index) => index > firstNamed && isLabelled(cells, delimiter));
  const firstData = found < 0 ? rows.length : found;
  const above = rows.slice(0, firstData);
  const width = found < 0 ? 0 : countFilled(rows[firstData]);
  const isOtherHeader = (cells: string[], index: number): boolean =>
    !isComment(index) &&
    countNumbers(cells) === 0 &&
    countFilled(cells) >= 3 &&
    Math.abs(countFilled(cells) - width) <= 1;
  // With no header, a row with as many cells as the data, or with two numbers, is a bad row and no title.
  const isBadRow = (cells: string[], index: number): boolean =>
    !isComment(index) && countNumbers(cells) >= (countFilled(cells) === width ? 1 : 2) && countFilled(cells) <= width;

  const headerAt = above.some(isHeader) ? above.findLastIndex(isHeader) : above.findLastIndex(isOtherHeader);
  const samples = rows.slice(firstData).filter(isData);
  if (headerAt < 0) {
    const first = above.findIndex((cells, index) => isBadRow(cells, index) || isLabelled(cells, delimiter));
    return { delimiter, header: null, preamble: first < 0 ? firstData : first, samples };
  }
  const hasUnits = rows[headerAt + 1]?.every((cell) => UNIT.test(readable(cell))) ?? false;
  return { delimiter, header: rows[headerAt], preamble: headerAt + (hasUnits ? 2 : 1), samples };
}
