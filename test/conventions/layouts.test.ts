import { cameras, conventions, mat4 } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

// The rows are (1 2 2), (0 3 4) and (6 0 −8), of lengths 3, 5 and 10.
const linear = [1, 0, 6, 0, 2, 3, 0, 0, 2, 4, -8, 0, 0, 0, 0, 1];
const affine = [1, 0, 6, 0, 2, 3, 0, 0, 2, 4, -8, 0, 11, 12, 13, 1];
const WRITTEN = [
  ['column-major', affine, affine],
  ['row-major', affine, [1, 2, 2, 11, 0, 3, 4, 12, 6, 0, -8, 13, 0, 0, 0, 1]],
  ['column-major-3x4', affine, [1, 0, 6, 2, 3, 0, 2, 4, -8, 11, 12, 13]],
  ['row-major-3x4', affine, [1, 2, 2, 11, 0, 3, 4, 12, 6, 0, -8, 13]],
  ['column-major-3x3', linear, [1, 0, 6, 2, 3, 0, 2, 4, -8]],
  ['row-major-3x3', linear, [1, 2, 2, 0, 3, 4, 6, 0, -8]],
  ['padded-3x3', linear, [1, 0, 6, 0, 2, 3, 0, 0, 2, 4, -8, 0]],
  ['ode', linear, [1, 2, 2, 0, 0, 3, 4, 0, 6, 0, -8, 0]],
  ['scale-column', affine, [1 / 3, 2 / 3, 2 / 3, 3, 0, 0.6, 0.8, 5, 0.6, 0, -0.8, 10, 11, 12, 13, 1]],
  ['scale-column-transposed', affine, [1 / 3, 0, 0.6, 3, 2 / 3, 0.6, 0, 5, 2 / 3, 0.8, -0.8, 10, 11, 12, 13, 1]],
];

test('every layout is in the table below', () => {
  expect(conventions.layouts()).toEqual(WRITTEN.map(([layout]) => layout));
});

test.each(WRITTEN)('%s is written and read in its own order', (layout, m, numbers) => {
  expectClose(conventions.writeMatrix(m, layout), numbers);
  expectClose(conventions.readMatrix(numbers, layout.toUpperCase()), m);
  expectClose(conventions.writeMatrix(m, layout, new Float32Array(numbers.length).fill(7)), numbers, 1e-7);
});

test('padding may hold anything', () => {
  const padded = [1, 0, 6, Number.NaN, 2, 3, 0, 99, 2, 4, -8, Infinity];
  expect(conventions.readMatrix(padded, 'padded-3x3')).toEqual(linear);
  expect(conventions.readMatrix(padded, 'ode')).toEqual(mat4.transpose(linear));
  const scaled = [1, 0, 0, 2, 0, 1, 0, 2, 0, 0, 1, 2, 0, 0, 0, Number.NaN];
  expect(conventions.readMatrix(scaled, 'scale-column')).toEqual(mat4.scaling([2, 2, 2]));
});

test('a flat matrix survives scale-column, and out may be the input', () => {
  const m = mat4.scaling([2, 0, 3]);
  conventions.readMatrix(conventions.writeMatrix(m, 'scale-column', m), 'scale-column', m);
  expect(m).toEqual(mat4.scaling([2, 0, 3]));
});

test.each(WRITTEN.slice(2))('%s refuses what it cannot hold, and leaves out alone', (layout, held, numbers) => {
  const out = numbers.map(() => 7);
  const lens = cameras.perspective({ fovY: 1, aspect: 1, near: 1 });
  expect(() => conventions.writeMatrix(lens, layout, out)).toThrow(/cannot hold a last row/);
  if (held === linear) {
    expect(() => conventions.writeMatrix(mat4.translation([0, 1e-20, 0]), layout, out)).toThrow(/a translation/);
  }
  expect(out).toEqual(numbers.map(() => 7));
});

test('a wrong count or name is refused', () => {
  expect(() => conventions.readMatrix(affine, 'ode')).toThrow(/ode takes 12 numbers, but got 16/);
  expect(() => conventions.writeMatrix(linear, 'ode', [])).toThrow(/out has length 0/);
  expect(() => conventions.readMatrix(affine, 'rows')).toThrow(/one of column-major, row-major/);
});

test.each(['row-major', 'padded-3x3'])('nine numbers are not written to %s as if they were sixteen', (layout) => {
  expect(() => conventions.writeMatrix([1, 0, 0, 0, 1, 0, 0, 0, 1], layout)).toThrow(/m has 9 numbers/);
});
