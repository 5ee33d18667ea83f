import { lengthOf } from '../../conventions/layouts.js';
import { markOf } from '../../explain/text/decimal-marks.js';
import { textError } from '../../explain/text/errors.js';
import { inOrder, statedOrder } from '../../explain/text/labels.js';
import { cellValue, isNumeric, listOf, readable } from './cells.js';
import { columnsByList, columnsByName, otherAxisColumns, quaternionAmong } from './columns.js';
import { isMatrix, type Job } from './quantities.js';
import type { RowForm } from './row-editor.js';
import type { Table } from './table.js';

/** The form of a table's rows, and which of their columns to convert. */
export function planRows(table: Table, job: Job): RowForm {
  const { delimiter, header, samples } = table;
  if (header === null && samples.length === 0) {
    const fault = 'no row holds three numbers, and no header names x, y and z, in the first 500 rows or 64 KiB.';
    throw textError('invalid-file', fault);
  }
  const isByName = header !== null && job.columns === undefined && job.layout === undefined;
  const places = isByName ? namedColumns(header, samples, job) : chosenColumns(table, job);
  const others = listOf(otherAxisColumns(header ?? [], places));
  if (others) job.notices.add(`These columns were left as they are, though they may depend on the axes: ${others}.`);

  const most = (header ?? samples[0]).length;
  // A row must reach the last number, or a missing cell would shift the others unseen.
  const fewest = Math.max(Math.min(most, (samples[0] ?? []).findLastIndex(isNumeric) + 1), Math.max(...places) + 1);
  const marks = samples.flatMap((cells) => places.map((place) => markOf(readable(cells[place] ?? ''))));
  const mark = job.decimal === undefined ? marks.find(Boolean) : job.decimal === 'comma' ? ',' : '.';
  return { delimiter, header, places, fewest, most, mark };
}

function allowedCounts({ quantity, layout }: Job): number[] {
  if (layout !== undefined) return [lengthOf(layout)];
  if (quantity === undefined) return [3, 4, 7];
  return [isMatrix(quantity) ? 7 : quantity === 'rotation' ? 4 : 3];
}

function namedColumns(header: string[], samples: string[][], job: Job): number[] {
  const { quantity } = job;
  const places = columnsByName(header, quantity === undefined || isMatrix(quantity) ? 'pose' : quantity);
  if (!allowedCounts(job).includes(places.length)) {
    const usual = quantity === 'rotation' ? 'qx, qy, qz and qw' : 'x, y and z';
    const unnamed = `the header (${listOf(header)}) does not name ${usual}. Name the columns to convert with --columns.`;
    const half = `--${quantity} needs a position and a quaternion (x, y, z, qx, qy, qz, qw), or --layout for matrices.`;
    throw textError('invalid-file', places.length === 0 ? unnamed : half);
  }
  // Columns named x, y, z, w may be a point and a weight, or a quaternion, whose signs convert differently.
  const w = header.findIndex((cell) => readable(cell).toLowerCase() === 'w');
  const read = (cell = ''): number => cellValue(cell, markOf(readable(cell)) ?? '.');
  const isUnit = (cells: string[]): boolean =>
    Math.abs(Math.hypot(...[...places, w].map((at) => read(cells[at]))) - 1) < 0.01;
  if (quantity === undefined && places.length === 3 && samples.length > 0 && samples.every(isUnit)) {
    throw textError('ambiguous', 'x, y, z and w have unit length, as a quaternion has. Pass --rotation, or --point.');
  }
  return places;
}

/** The columns of `--columns`; or a matrix's cells, if the header has names such as `m03`; or all that hold numbers. */
function chosenColumns(table: Table, job: Job): number[] {
  const [{ header, samples }, { columns, layout, quantity }] = [table, job];
  const cells = placesWhere(header ?? [], (cell) => /^m_?\d\d?$/i.test(readable(cell)));
  const unlisted = cells.length > 0 ? cells : placesWhere(samples[0] ?? [], isNumeric);
  const places = columns === undefined ? unlisted : columnsByList(columns, header);

  const [count, counts] = [places.length, allowedCounts(job)];
  if (!counts.includes(count) || (count === 4 && columns === undefined && quantity === undefined)) {
    const wanted = `${counts.join(', ').replace(/, (?=\d+$)/, ' or ')} columns`;
    const unnamed = `with no header, ${count} columns of numbers are ambiguous. Number the ${wanted} to convert with --columns.`;
    const fault = columns === undefined ? unnamed : `--columns lists ${count}, but must list ${wanted}.`;
    const matrices = layout === undefined && count >= 9 ? ' For rows that are matrices, give --layout.' : '';
    throw textError('ambiguous', fault + matrices);
  }
  const angles = places.map((place) => header?.[place] ?? '').filter((name) => /roll|pitch|yaw|euler/i.test(name));
  if (angles.length > 0) throw textError('unsupported', `Euler angles are not converted: ${listOf(angles)}.`);
  return layout === undefined && count > 3 ? withQuaternionLast(places, table, job) : places;
}

/** A rotation's or a pose's columns, ending in the quaternion's x, y, z and w. */
function withQuaternionLast(places: number[], { header, head }: Table, { wxyz, columns, notices }: Job): number[] {
  // With no header, a title, a comment or a row's label may give the order.
  const order = (header === null ? statedOrder(head.slice(0, 2000), 4) : undefined) ?? (wxyz ? 'wxyz' : undefined);
  if (order === undefined && columns === undefined) {
    notices.add('With no header, each quaternion was read as x, y, z, w. If w comes first, pass --wxyz.');
  }
  const quaternion = quaternionAmong(places, header ?? []) ?? inOrder(places.slice(-4), order);
  return [...places.filter((place) => !quaternion.includes(place)), ...quaternion];
}

function placesWhere(cells: string[], test: (cell: string) => boolean): number[] {
  return [...cells.keys()].filter((place) => test(cells[place]));
}
