import { type Layout, lengthOf } from '../../conventions/layouts.js';
import { markOf } from '../../explain/text/decimal-marks.js';
import { textError } from '../../explain/text/errors.js';
import { orderOfParts } from '../../explain/text/labels.js';
import { cellValue, isNumeric, listOf, readable } from './cells.js';
import { columnsByList, columnsByName, inQuaternionOrder, otherAxisColumns } from './columns.js';
import { isMatrix, type Quantity } from './quantities.js';
import type { Table } from './table.js';

/** What the user has said of a file's columns. */
export interface ColumnOptions {
  quantity?: Quantity;
  columns?: string;
  layout?: Layout;
  wxyz?: boolean;
}

/** The columns to convert, in the order that `rowConverter` takes their numbers, and what to tell the user of them. */
export function planColumns(
  { survey: { header, samples }, head }: Table,
  options: ColumnOptions,
): { places: number[]; notices: string[] } {
  const { quantity, layout, wxyz } = options;
  if (header === null && samples.length === 0)
    throw textError(
      'invalid-file',
      'no row holds three numbers, and no header names x, y and z, in the first 500 rows or 64 KiB.',
    );
  const counts = allowedCounts(options);
  const wanted = `${counts.join(', ').replace(/, (?=\d+$)/, ' or ')} columns`;
  const notices: string[] = [];

  let places =
    options.columns === undefined && layout === undefined && header !== null ? byName(header, quantity) : null;
  if (places === null) {
    if (options.columns !== undefined)
      places = columnsByList(
        options.columns.split(',').map((name) => name.trim()),
        header,
      );
    else places = unnamedColumns(header, samples, layout);
    if (
      !counts.includes(places.length) ||
      (options.columns === undefined && places.length === 4 && quantity === undefined)
    ) {
      const matrices = layout === undefined && places.length >= 9 ? ' For rows that are matrices, give --layout.' : '';
      throw textError(
        'ambiguous',
        options.columns === undefined
          ? `with no header, ${places.length} columns of numbers are ambiguous. Number the ${wanted} to convert with --columns.${matrices}`
          : `--columns lists ${places.length}, but must list ${wanted}.${matrices}`,
      );
    }
    if (layout === undefined && places.length > 3) {
      const named = header && inQuaternionOrder(places, header);
      // With no header, a title, a comment or a row's label may give the order.
      const order = header === null ? orderOfParts(head.slice(0, 2000), 4) : undefined;
      const parts = places.splice(-4);
      places = named ?? [
        ...places,
        ...[...'xyzw'].map((part) => parts[(order ?? (wxyz ? 'wxyz' : 'xyzw')).indexOf(part)]),
      ];
      if (!named && !order && !wxyz && options.columns === undefined) {
        notices.push('With no header, each quaternion was read as x, y, z, w. If w comes first, pass --wxyz.');
      }
    }
    const angles = places.map((place) => header?.[place] ?? '').filter((name) => /roll|pitch|yaw|euler/i.test(name));
    if (angles.length > 0) throw textError('unsupported', `Euler angles are not converted: ${listOf(angles)}.`);
  } else if (!counts.includes(places.length)) {
    throw textError(
      'invalid-file',
      `--${quantity} needs a position and a quaternion (x, y, z, qx, qy, qz, qw), or --layout for matrices.`,
    );
  }

  if (quantity === undefined && options.columns === undefined && places.length === 3 && header !== null) {
    refuseHiddenRotation(header, samples, places);
  }
  const others = header === null ? [] : otherAxisColumns(header, places);
  if (others.length > 0)
    notices.push(`These columns were left as they are, though they may depend on the axes: ${listOf(others)}.`);
  return { places, notices };
}

/** Columns named x, y, z, w may be a point and a weight, or a quaternion, whose signs convert differently. */
function refuseHiddenRotation(header: string[], samples: string[][], places: number[]): void {
  const w = header.findIndex((cell) => readable(cell).toLowerCase() === 'w');
  const isUnit = (cells: string[]): boolean => {
    const parts = [...places, w].map((place) =>
      cellValue(cells[place] ?? '', markOf(readable(cells[place] ?? '')) ?? '.'),
    );
    return Math.abs(Math.hypot(...parts) - 1) < 0.01;
  };
  if (w >= 0 && samples.length > 0 && samples.every(isUnit)) {
    throw textError('ambiguous', 'x, y, z and w have unit length, as a quaternion has. Pass --rotation, or --point.');
  }
}

function allowedCounts({ quantity, layout }: ColumnOptions): number[] {
  if (layout !== undefined) return [lengthOf(layout)];
  if (quantity === undefined) return [3, 4, 7];
  if (isMatrix(quantity)) return [7];
  return [quantity === 'rotation' ? 4 : 3];
}

function byName(header: string[], quantity: Quantity | undefined): number[] {
  const places = columnsByName(header, quantity === undefined || isMatrix(quantity) ? 'pose' : quantity);
  if (places !== null) return places;
  const usual = quantity === 'rotation' ? 'qx, qy, qz and qw' : 'x, y and z';
  throw textError(
    'invalid-file',
    `the header (${listOf(header)}) does not name ${usual}. Name the columns to convert with --columns.`,
  );
}

/** A matrix's cells, if the header has names such as `m03`; otherwise the columns that hold numbers. */
function unnamedColumns(header: string[] | null, samples: string[][], layout: Layout | undefined): number[] {
  const placesWhere = (cells: string[], test: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, place) => (test(cell) ? [place] : []));
  const named = placesWhere(header ?? [], (cell) => /^m_?\d\d?$/i.test(readable(cell)));
  return layout !== undefined && named.length > 0 ? named : placesWhere(samples[0] ?? [], isNumeric);
}
