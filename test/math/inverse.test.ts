import fc from 'fast-check';
import { affine2, affine3, cameras, mat2, mat3, mat4, matN } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { affine, between, holds, rotation, unit, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const grid = (rows, columns, cell) => range(rows).map((i) => range(columns).map((j) => cell(i, j)));
const product = (a, b) => grid(a.length, b[0].length, (i, j) => b.reduce((sum, row, k) => sum + a[i][k] * row[j], 0));
const listOf = (item, count) => fc.array(item, { minLength: count, maxLength: count });
const randomGrid = (rows, columns) => listOf(listOf(between(-1, 1), columns), rows);
const powers = (count, reach) =>
  listOf(fc.noBias(fc.integer({ min: -reach, max: reach })), count).map((list) => list.map((n) => 2 ** n));

/** A matrix of whole numbers and its exact inverse, by adding rows to one another and swapping them. */
const unimodular = (size, steps) =>
  listOf(fc.tuple(fc.nat(size - 1), fc.nat(size - 2), fc.integer({ min: -3, max: 3 })), steps).map((moves) => {
    const m = grid(size, size, (i, j) => Number(i === j));
    const inverse = structuredClone(m);
    for (const [i, gap, factor] of moves) {
      const j = (i + 1 + gap) % size;
      [m[j], m[i]] = [m[i].map((x, k) => x + factor * m[j][k]), m[j]];
      for (const row of inverse) [row[j], row[i]] = [row[i], row[j] - factor * row[i]];
    }
    return { m, inverse };
  });

const padded = (rows) => grid(4, 4, (i, j) => rows[i]?.[j] ?? Number(i === j));
const corner = (rows, size) => grid(size, size, (i, j) => rows[i][j]);
const through = (space) => (rows) => {
  const inverse = space.tryInvert(space.fromRows(rows));
  return inverse && space.toRows(inverse);
};
const byColumns = (space, size) => (rows) => {
  const inverse = space.tryInvert([...grid(size, size, (j, i) => rows[i][j]).flat(), ...range(size)]);
  return inverse && grid(size, size, (i, j) => inverse[j * size + i]);
};
const asAffine = (rows) => through(mat4)(padded(rows)) && corner(through(mat4)(padded(rows)), 3);

describe.each([
  ['mat2', 2, through(mat2)],
  ['mat3', 3, through(mat3)],
  ['mat4', 4, through(mat4)],
  ['an affine mat4', 3, asAffine],
  ['affine2', 2, byColumns(affine2, 2)],
  ['affine3', 3, byColumns(affine3, 3)],
  ['matN', 6, through(matN)],
])('%s', (_, size, invert) => {
  test('has its exact inverse, however each row and column is scaled', () => {
    holds(unimodular(size, 5), powers(size, 50), powers(size, 50), ({ m, inverse }, rows, columns) => {
      const found = invert(grid(size, size, (i, j) => m[i][j] * rows[i] * columns[j]));
      const unscaled = grid(size, size, (i, j) => found[i][j] * columns[i] * rows[j]);
      expectClose(unscaled, inverse, 1e-9);
    });
  });

  test('has an inverse where the determinant would overflow or underflow', () => {
    holds(unimodular(size, 4), fc.constantFrom(2 ** -600, 2 ** -260, 2 ** 260, 2 ** 600), ({ m, inverse }, scale) => {
      const found = invert(grid(size, size, (i, j) => m[i][j] * scale));
      const unscaled = grid(size, size, (i, j) => found[i][j] * scale);
      expectClose(unscaled, inverse, 1e-10);
    });
  });

  test('has none if it is of low rank but for rounding, in any unit', () => {
    const factors = fc
      .integer({ min: 1, max: size - 1 })
      .chain((rank) => fc.tuple(randomGrid(size, rank), randomGrid(rank, size)));
    holds(factors, unit, ([tall, wide], scale) => {
      expect(invert(product(tall, wide).map((row) => row.map((x) => x * scale)))).toBeNull();
    });
  });

  test('has one if it is only nearly singular', () => {
    // Ones, plus a little on the diagonal: the inverse is known by Sherman and Morrison.
    for (const gap of [2 ** -8, 2 ** -20, 2 ** -36]) {
      const found = invert(grid(size, size, (i, j) => 1 + (i === j ? gap : 0)));
      const expected = grid(size, size, (i, j) => (Number(i === j) - 1 / (size + gap)) / gap);
      expectClose(found, expected, 1e-14 / gap ** 2);
    }
  });

  test.each([0, NaN, Infinity])('has none with a row of %d', (cell) => {
    expect(invert(grid(size, size, (i, j) => (i === 1 ? cell : Number(i === j))))).toBeNull();
  });
});

test('a flattening between two turns is singular, before and after a lens', () => {
  const lens = cameras.perspective({ fovY: 1, aspect: 1.5, near: 0.1, far: 100 });
  holds(rotation, rotation, vector(), (first, second, translation) => {
    const flat = mat4.chain(mat4.fromQuat(first), mat4.compose({ rotation: second, scale: [2, 0, 3], translation }));
    expect([mat4.tryInvert(flat), mat4.tryInvert(mat4.multiply(lens, flat))]).toEqual([null, null]);
    expect(() => mat4.invertAffine(flat)).toThrow('mat4.invertAffine: m is singular');
    expect(() => mat3.normalMatrix(flat)).toThrow('mat3.normalMatrix: m is singular');
  });
});

test('a view-projection inverts at the radius of a planet', () => {
  const lens = cameras.perspective({ fovY: 1, aspect: 1.5, near: 1, reversedZ: true, clipSpace: 'webgpu' });
  holds(vector(6e6), (eye) => {
    const m = mat4.multiply(lens, cameras.lookAt({ eye, target: [1, 2, 3] }));
    // Clip space has the eye at infinity along z.
    const [x, y, z, w] = mat4.transform(mat4.invert(m), [0, 0, 1, 0]);
    expectClose([x / w, y / w, z / w], eye, 1e-6);
  });
});

test('the inverse of an affine matrix is exactly affine, however far it moves', () => {
  holds(affine, unit, (m, far) => {
    const inverse = mat4.invert(mat4.translateWorld(m, [far, -far, far]));
    expect(mat4.row(inverse, 3)).toEqual([0, 0, 0, 1]);
    expect(mat3.fromMat4(inverse)).toEqual(mat3.fromMat4(mat4.invert(m)));
  });
});

test('invertAffine ignores the last row, and invertRigid agrees on what is rigid', () => {
  holds(rotation, vector(), (rotation, translation) => {
    const m = mat4.compose({ rotation, translation });
    expectClose([mat4.invertRigid(m), mat4.invertAffine(m.with(3, 9).with(15, 0))], [mat4.invert(m), mat4.invert(m)]);
  });
});
