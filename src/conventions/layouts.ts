import { rangeError } from '../errors/index.js';
import { copy, identity } from '../math/mat4/index.js';
import type { Mat4, Mat4Like } from '../types/index.js';
import type { WritableArray } from '../types/tuples.js';
import { knownName } from './known-name.js';

/**
 * An order of a matrix's numbers in memory. `'column-major'` is also that of Direct3D, Unreal and Babylon.js, whose
 * row vectors are stored by row. `'padded-3x3'` is a `mat3` in a GPU buffer, and `'ode'` its transpose. In
 * `'scale-column'`, `x′ = (m0·x + m1·y + m2·z)·m3 + m12`.
 */
export type Layout =
  | 'column-major'
  | 'row-major'
  | 'column-major-3x4'
  | 'row-major-3x4'
  | 'column-major-3x3'
  | 'row-major-3x3'
  | 'padded-3x3'
  | 'ode'
  | 'scale-column'
  | 'scale-column-transposed';

/** For each stored number, the cell of a `Mat4` that it holds, or −1 where it holds none. */
// biome-ignore format: a group of numbers a column or a row
const CELLS: Record<Layout, readonly number[]> = {
  'column-major':            [0, 1, 2, 3,    4, 5, 6, 7,    8, 9, 10, 11,   12, 13, 14, 15],
  'row-major':               [0, 4, 8, 12,   1, 5, 9, 13,   2, 6, 10, 14,   3, 7, 11, 15],
  'column-major-3x4':        [0, 1, 2,       4, 5, 6,       8, 9, 10,       12, 13, 14],
  'row-major-3x4':           [0, 4, 8, 12,   1, 5, 9, 13,   2, 6, 10, 14],
  'column-major-3x3':        [0, 1, 2,       4, 5, 6,       8, 9, 10],
  'row-major-3x3':           [0, 4, 8,       1, 5, 9,       2, 6, 10],
  'padded-3x3':              [0, 1, 2, -1,   4, 5, 6, -1,   8, 9, 10, -1],
  ode:                       [0, 4, 8, -1,   1, 5, 9, -1,   2, 6, 10, -1],
  'scale-column':            [0, 4, 8, -1,   1, 5, 9, -1,   2, 6, 10, -1,   12, 13, 14, -1],
  'scale-column-transposed': [0, 1, 2, -1,   4, 5, 6, -1,   8, 9, 10, -1,   12, 13, 14, -1],
};

const IDENTITY = /* @__PURE__ */ identity();
const scratch = /* @__PURE__ */ identity();

/** The layouts that `readMatrix` and `writeMatrix` know, in a new array. */
export function layouts(): Layout[] {
  return Object.keys(CELLS) as Layout[];
}

/** The layout that `name` spells, in any letter case. `subject` names it in an error. */
export function knownLayout(name: string, subject: string): Layout {
  return knownName(CELLS, name, subject);
}

/** How many numbers a layout stores. */
export function lengthOf(layout: Layout): number {
  return CELLS[layout].length;
}

/**
 * The matrix that `numbers` hold in `layout`. Padding is ignored, whatever it holds, and the cells that the layout
 * lacks are the identity's. Throws a `RangeError` on an unknown layout or the wrong count of numbers.
 */
export function readMatrix(numbers: ArrayLike<number>, layout: Layout, out: Mat4 = identity()): Mat4 {
  const name = knownLayout(layout, 'conventions.readMatrix: layout');
  const cells = CELLS[name];
  if (numbers.length !== cells.length) {
    throw rangeError(
      'wrong-length',
      'conventions.readMatrix',
      `${name} takes ${cells.length} numbers, but got ${numbers.length}.`,
      { argument: 'numbers', length: numbers.length, expected: cells.length },
    );
  }
  copy(IDENTITY, scratch);
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] >= 0) scratch[cells[index]] = numbers[index];
  }
  if (name.startsWith('scale-column')) {
    for (let row = 0; row < 3; row++) {
      for (let cell = row; cell < 12; cell += 4) scratch[cell] *= numbers[4 * row + 3];
    }
  }
  return copy(scratch, out);
}

/**
 * The numbers of `m` in `layout`, which `readMatrix` reads back. Padding is zero; `scale-column` gets rows of unit
 * length, their lengths, and a last cell of 1. Throws a `RangeError` where the layout cannot hold `m`: a translation
 * in a 3 by 3, or perspective in anything but a full 4 by 4. `out` may be a typed array of the layout's length.
 */
export function writeMatrix(m: Mat4Like, layout: Layout): number[];
export function writeMatrix<Out extends WritableArray>(m: Mat4Like, layout: Layout, out: Out): Out;
export function writeMatrix(m: Mat4Like, layout: Layout, out?: WritableArray): WritableArray {
  const name = knownLayout(layout, 'conventions.writeMatrix: layout');
  const cells = CELLS[name];
  if (m.length !== 16) {
    throw rangeError(
      'wrong-length',
      'conventions.writeMatrix',
      `m has ${m.length} numbers, but must be a Mat4. For a Mat3, use mat4.fromMat3.`,
      { argument: 'm', length: m.length, expected: 16 },
    );
  }
  if (out !== undefined && out.length !== cells.length) {
    throw rangeError(
      'wrong-length',
      'conventions.writeMatrix',
      `out has length ${out.length}, but ${name} needs ${cells.length}.`,
      { argument: 'out', length: out.length, expected: cells.length },
    );
  }
  checkNothingIsLost(m, name);
  const numbers = out ?? [];
  copy(m, scratch);
  for (let index = 0; index < cells.length; index++) numbers[index] = cells[index] < 0 ? 0 : scratch[cells[index]];
  if (name.startsWith('scale-column')) {
    for (let row = 0; row < 3; row++) {
      const scale = Math.hypot(scratch[row], scratch[row + 4], scratch[row + 8]);
      for (let cell = row; cell < 12 && scale > 0; cell += 4) numbers[cells.indexOf(cell)] = scratch[cell] / scale;
      numbers[4 * row + 3] = scale;
    }
    numbers[15] = 1;
  }
  return numbers;
}

function checkNothingIsLost(m: Mat4Like, layout: Layout): void {
  for (let cell = 3; cell < 16; cell++) {
    // An inverse may leave rounding error in the last cell. The others have units, so no size is negligible.
    const isConstant = Math.abs(m[cell] - IDENTITY[cell]) <= (cell === 15 ? 1e-6 : 0);
    if (isConstant || CELLS[layout].includes(cell)) continue;
    const part = cell % 4 === 3 ? 'a last row other than 0, 0, 0, 1' : 'a translation';
    throw rangeError(
      'unsupported',
      'conventions.writeMatrix',
      `${layout} cannot hold ${part}, and cell ${cell} is ${m[cell]}.`,
      { layout, cell, value: m[cell] },
    );
  }
}
