import { matN } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

const square = (size, cell) =>
  matN.fromRows(Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => cell(i, j))));
const wide = matN.fromRows([
  [1, 2, 3],
  [4, 5, 6],
]);

test('a matrix is stored by column, and a product has the rows of one and the columns of the other', () => {
  expect(wide).toEqual({ rows: 2, columns: 3, elements: [1, 4, 2, 5, 3, 6] });
  expect(matN.multiply(wide, matN.transpose(wide))).toEqual({ rows: 2, columns: 2, elements: [14, 32, 32, 77] });
  expect(matN.format(wide)).toBe('1  2  3\n4  5  6');
  expect(matN.equals(wide, { ...wide, rows: 3, columns: 2 })).toBe(false);
});

test('out takes the size of the result, and may be an input of another size', () => {
  const m = matN.clone(wide);
  expect(matN.multiply(m, matN.fromRows([[1], [0], [1]]), m)).toEqual({ rows: 2, columns: 1, elements: [4, 10] });
});

test('sizes that do not fit are named', () => {
  expect(() => matN.multiply(wide, wide)).toThrow('a is 2 by 3, so b must have 3 rows');
  expect(() => matN.add(wide, matN.transpose(wide))).toThrow('a is 2 by 3 and b is 3 by 2');
  expect(() => matN.invert(wide)).toThrow('matN.invert: m is 2 by 3, but must be square');
  expect(() => matN.solve(matN.identity(2), [1, 2, 3])).toThrow('b has 3 rows');
  expect(() => matN.fromRows([[1, 2], [3]])).toThrow('row 1');
  expect(() => matN.fromRows([1, 2])).toThrow('rows must be lists');
  expect(() => matN.identity(1.5)).toThrow('size is 1.5');
  expect(() => matN.transpose({ ...wide, rows: 4 })).toThrow('does not fit its 6 elements');
});

test('the determinant has the sign of the row swaps, and overflows only if the answer does', () => {
  const reversal = (size) => square(size, (i, j) => Number(i + j === size - 1));
  expect([0, 1, 2, 3, 4].map((size) => matN.determinant(reversal(size)))).toEqual([1, 1, -1, -1, 1]);
  expectClose(matN.determinant(square(6, (i, j) => (i + 1) ** j)), 34_560, 1e-8);
  expectClose(matN.determinant(square(40, (i, j) => (i === j ? (i < 20 ? 1e30 : 1e-30) : 0))), 1);
  expect(matN.determinant(square(40, (i, j) => (i === j && i < 39 ? 1e30 : 0)))).toBe(0);
});

test('solve takes a list or a matrix, needs no pivot on the diagonal, and refuses a singular system', () => {
  const a = square(2, (i, j) => (i === j ? 0 : 2 + i));
  expect(matN.solve(a, new Float32Array([4, 9]))).toEqual([3, 2]);
  expectClose(matN.multiply(a, matN.solve(a, wide)), wide);
  const b = [4, 9];
  expect(matN.solve(a, b, b)).toBe(b);
  expect(b).toEqual([3, 2]);
  const singular = square(3, (i, j) => 0.1 * (3 * i + j + 1));
  expect(() => matN.solve(singular, [1, 2, 3])).toThrow('matN.solve: a is singular');
});

test('a Hilbert matrix of 8 rows has its known inverse, and one of 14 is singular in doubles', () => {
  const hilbert = (size) => square(size, (i, j) => 1 / (i + j + 1));
  const { elements } = matN.invert(hilbert(8));
  expectClose([elements[0] / 64, elements[7] / -51_480, elements[63] / 176_679_360], [1, 1, 1], 1e-6);
  expect(matN.tryInvert(hilbert(14))).toBeNull();
});

test('a large dense system is solved', () => {
  const a = square(120, (i, j) => Math.sin((i + 1) * (j + 1) * 12.9898));
  const x = matN.fromRows(Array.from({ length: 120 }, (_, i) => [i]));
  expectClose(matN.solve(a, matN.multiply(a, x)), x, 1e-8);
});
