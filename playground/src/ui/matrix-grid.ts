import { element } from './dom.js';
import { formatNumber } from './format.js';
import { numberField } from './number-field.js';

export interface MatrixGrid {
  readonly element: HTMLElement;
  /** Takes a matrix stored by column. */
  show(matrix: ArrayLike<number>): void;
}

export interface MatrixGridOptions {
  readonly size?: 3 | 4;
  /** The columns' names, so that their colours are not the only sign of what they are. */
  readonly headings?: readonly string[] | null;
  /** Colours the rows instead, for a matrix that is written for row vectors. */
  readonly rowVectors?: boolean;
  readonly format?: (value: number) => string;
  /** Makes the cells editable. `index` is the cell's place in memory. */
  readonly edit?: (index: number, value: number, gesture?: object) => void;
}

/** The colour of each column, and of the arrow that it draws. */
export const columnInks = ['x', 'y', 'z', 'ink'] as const;
export const columnNames = ['X', 'Y', 'Z', 'Origin'];

/** A square matrix as it is written on paper, between brackets. */
export function matrixGrid(label: string, options: MatrixGridOptions = {}): MatrixGrid {
  const { size = 4, headings = columnNames, rowVectors, format = formatNumber, edit } = options;
  const lines = Array.from({ length: size }, (_, index) => index);
  const shows: ((value: number) => void)[] = [];

  function cell(row: number, column: number): HTMLElement {
    const index = column * size + row;
    const made = element('td', { 'data-ink': columnInks[rowVectors ? row : column] });
    if (edit) {
      const name = `${label}, row ${row + 1}, column ${column + 1}`;
      const field = numberField(name, row === 3 ? 0.01 : 0.05, (value, gesture) => edit(index, value, gesture));
      made.append(field.element);
      shows[index] = field.show;
    } else {
      shows[index] = (value) => {
        made.textContent = format(value);
      };
    }
    return made;
  }

  const heading = (column: number): HTMLElement =>
    element('th', { scope: 'col', 'data-ink': columnInks[column] }, headings?.[column] ?? null);
  return {
    element: element(
      'table',
      { class: 'matrix', 'aria-label': label },
      headings && element('thead', {}, element('tr', {}, ...lines.map(heading))),
      element('tbody', {}, ...lines.map((row) => element('tr', {}, ...lines.map((column) => cell(row, column))))),
    ),
    show(matrix) {
      for (const [index, show] of shows.entries()) show(matrix[index]);
    },
  };
}
