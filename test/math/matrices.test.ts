import { affine2, affine3, cameras, mat2, mat3, mat4, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { affine, between, heading, holds, rotation, scaled, unit, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';

const lens = cameras.perspective({ fovY: 1, aspect: 2, near: 1, far: 9 });

describe.each([
  ['mat2', mat2, 2, -1],
  ['mat3', mat3, 3, -3],
  // Along the last row: −1·16 + (−9)·(−3).
  ['mat4', mat4, 4, 11],
])('%s', (name, space, size, determinant) => {
  const whole = [
    [1, 2, 3, 1],
    [3, 5, 7, 0],
    [0, 1, 5, 2],
    [1, 0, 0, -9],
  ];
  const rows = whole.slice(0, size).map((row) => row.slice(0, size));
  const columns = rows.map((_, j) => rows.map((row) => row[j]));

  test('is stored by column, and multiplies a column', () => {
    const m = space.fromRows(rows);
    expect([m, space.fromColumns(columns), space.transpose(m)]).toEqual([columns.flat(), columns.flat(), rows.flat()]);
    expect([space.row(m, 1), space.column(m, 1)]).toEqual([rows[1], columns[1]]);
    expectClose(space.transform(m, space.column(space.identity(), 1)), columns[1], 0);
    expect(space.determinant(m)).toBe(determinant);
  });

  test('refuses ragged rows and an index outside it', () => {
    expect(() => space.fromRows(rows.with(1, [1]))).toThrow(`${name}.fromRows: rows must be ${size} lists`);
    expect(() => space.fromColumns(columns.flat())).toThrow(`${name}.fromColumns: columns must be`);
    expect(() => space.column(space.identity(), size)).toThrow(`${name}.column: index is ${size}`);
  });
});

test('format prints aligned rows, without rounding noise but with small units', () => {
  expect(mat2.format(mat2.rotation(Math.PI / 2))).toBe('0  -1\n1   0');
  expect(mat2.format([1e-20, 0, 0, 1 / 3], { digits: 3 })).toBe('1e-20      0\n    0  0.333');
  expect(() => mat2.format(mat2.identity(), { digits: 0 })).toThrow('digits is 0');
});

test('the builders do what their names say', () => {
  const at = (m) => mat4.transformPoint(m, [1, 2, 3]);
  expect([at(mat4.translation([4, 5, 6])), at(mat4.scaling([4, 5, 6])), at(mat4.shearing([4, 5, 6]))]).toEqual([
    [5, 7, 9],
    [4, 10, 18],
    [24, 20, 3],
  ]);
  expect(mat3.transform(mat3.scaling([4, 5, 6]), [1, 2, 3])).toEqual([4, 10, 18]);
  expect(mat2.transform(mat2.scaling([4, 5]), [1, 2])).toEqual([4, 10]);
  for (const [index, letter] of [...'XYZ'].entries()) {
    const axis = [0, 0, 0].with(index, 1);
    for (const space of [mat3, mat4]) expectClose(space[`rotation${letter}`](0.7), space.fromAxisAngle(axis, 0.7));
  }
});

test('a local step multiplies on the right and a world step on the left, under a lens too', () => {
  holds(affine, vector(), rotation, (model, v, q) => {
    const m = mat4.multiply(lens, model);
    const steps = { translate: [v, mat4.translation(v)], rotate: [q, mat4.fromQuat(q)], scale: [v, mat4.scaling(v)] };
    for (const [name, [given, step]] of Object.entries(steps)) {
      expectClose(mat4[`${name}Local`](m, given), mat4.multiply(m, step));
      expectClose(mat4[`${name}World`](m, given), mat4.multiply(step, m));
    }
  });
});

test('about leaves its pivot where it is', () => {
  holds(rotation, vector(), (q, pivot) => {
    const m = mat4.about(mat4.fromQuat(q), pivot);
    expectClose([mat4.transformPoint(m, pivot), mat3.fromMat4(m)], [pivot, mat3.fromQuat(q)]);
  });
});

test('a reflection carries a point as far behind its plane, whose normal may have any length', () => {
  holds(heading, vector(), between(-5, 5), unit, (normal, point, height, size) => {
    const m = mat4.reflection(scaled([...normal, -vec3.dot(normal, point)], size));
    expectClose(mat4.transformPoint(m, vec3.addScaled(point, normal, height)), vec3.addScaled(point, normal, -height));
    expect(mat4.mirrors(m)).toBe(true);
  });
  expect(() => mat4.reflection([0, 0, 0, 1])).toThrow('plane has a zero normal');
});

test('transformPoint divides by w, and a w of zero follows IEEE 754', () => {
  const m = mat4.identity().with(11, 1).with(15, 0);
  expect([mat4.transformPoint(m, [2, 4, 8]), mat4.transformPoint(m, [1, -1, 0])]).toEqual([
    [0.25, 0.5, 1],
    [Infinity, -Infinity, NaN],
  ]);
});

test('a normal stays perpendicular, of unit length and on its side, under shear and mirrors, in any unit', () => {
  holds(affine, heading, unit, (model, normal, size) => {
    const m = mat4.scaleWorld(model, [size, size, size]);
    const moved = mat4.transformNormal(m, normal);
    expectClose(
      [vec3.length(moved), vec3.dot(moved, mat4.transformDirection(model, vec3.perpendicular(normal)))],
      [1, 0],
    );
    expect(vec3.dot(moved, mat4.transformDirection(model, normal))).toBeGreaterThan(0);
    expectClose(vec3.normalize(mat3.transform(mat3.normalMatrix(m), normal)), moved);
  });
  expectClose(mat4.transformNormal(mat4.scaling([2, 0, 2]), [0.6, -0.8, 0]), [0, -1, 0]);
});

test('mirrors, isAffine and isRigid tell the kinds apart, at any scale', () => {
  const kindOf = (m) => [mat4.mirrors(m), mat4.isAffine(m), mat4.isRigid(m)];
  holds(rotation, unit, (rotation, size) => {
    const rigid = mat4.compose({ rotation, translation: [size, 0, 0] });
    expect(kindOf(rigid.map(Math.fround))).toEqual([false, true, true]);
    expect(kindOf(mat4.scaleLocal(rigid, [1, -1, 1]))).toEqual([true, true, false]);
    expect(kindOf(mat4.scaleLocal(rigid, [-size, 2 * size, -size]))).toEqual([false, true, false]);
    expect(mat3.mirrors(mat3.multiplyScalar(mat3.fromQuat(rotation), -size))).toBe(true);
    expect(mat4.mirrors(mat4.chain(rigid, mat4.scaling([1, 0, -1]), rigid))).toBe(false);
  });
  expect([mat4.isAffine(lens), mat4.isRigid(lens)]).toEqual([false, false]);
});

test('a tangent frame is tangent, bitangent and normal, flipped by a negative w, and whole without a tangent', () => {
  expectClose(mat3.tangentFrame([0, 0, 2], [3, 0, 1]), mat3.identity());
  expectClose(mat3.tangentFrame([0, 0, 2], [3, 0, 1, -1]), mat3.scaling([1, -1, 1]));
  holds(heading, (normal) => {
    const frame = mat3.tangentFrame(normal, scaled(normal, -3));
    expectClose([mat3.column(frame, 2), mat4.isRigid(mat4.fromMat3(frame), 1e-14)], [vec3.normalize(normal), true]);
  });
});

test('storePadded ends each column with a zero', () => {
  const buffer = mat3.storePadded([1, 2, 3, 4, 5, 6, 7, 8, 9], new Float32Array(13).fill(-1), 1);
  expect([...buffer]).toEqual([-1, 1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0]);
  expect(() => mat3.storePadded(mat3.identity(), new Float32Array(11))).toThrow(RangeError);
});

test('affine3 does what mat4 does, and affine2 is in canvas order', () => {
  holds(affine, vector(), (m, point) => {
    expectClose(affine3.transformPoint(affine3.fromMat4(m), point), mat4.transformPoint(m, point));
  });
  expect(affine2.transformPoint([1, 2, 3, 4, 5, 6], [10, 100])).toEqual([315, 426]);
  expect(mat3.transform(affine2.toMat3([1, 2, 3, 4, 5, 6]), [10, 100, 1])).toEqual([315, 426, 1]);
});
