import fc from 'fast-check';
import { Euler, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { cameras, mat4, quat } from 'trihedron';
import { describe as describeMatrix, explain, parseMatrix } from 'trihedron/explain';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

const between = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 999_983 })).map((n) => low + ((high - low) * n) / 999_983);
const triple = (low, high) => fc.tuple(between(low, high), between(low, high), between(low, high));
const codes = (m) => explain(m).warnings.map(({ code }) => code);

/** Built by three.js, so that the parts are known from outside. */
const build = (translation, angles, scale = [1, 1, 1]) =>
  new Matrix4().compose(
    new Vector3(...translation),
    new Quaternion().setFromEuler(new Euler(...angles)),
    new Vector3(...scale),
  ).elements;

const ROUNDINGS = {
  doubles: (value) => value,
  floats: Math.fround,
  '2 decimals': (value) => Number(value.toFixed(2)),
  '3 decimals': (value) => Number(value.toFixed(3)),
  '4 decimals': (value) => Number(value.toFixed(4)),
  '4 decimals, as floats': (value) => Math.fround(Number(value.toFixed(4))),
  '6 decimals': (value) => Number(value.toFixed(6)),
  '3 digits': (value) => Number(value.toPrecision(3)),
  '6 digits': (value) => Number(value.toPrecision(6)),
};

describe.each(Object.entries(ROUNDINGS))('printed as %s', (_, round) => {
  test('a matrix keeps its kind, and draws no warning', () => {
    const property = fc.property(triple(-50, 50), triple(0.2, 1.3), between(1.5, 30), (move, angles, size) => {
      const kinds = { rigid: [1, 1, 1], similarity: [size, size, size], affine: [size, 1, 2] };
      for (const [kind, scale] of Object.entries(kinds)) {
        const found = explain(build(move, angles, scale).map(round));
        expect(found).toMatchObject({ kind, mirrors: false, shear: [0, 0, 0], lenses: null, eye: null, warnings: [] });
        expectClose(found.scale, scale, 0.01 * size);
      }
    });
    fc.assert(property, { numRuns: 60 });
  });

  test('a flattening is singular, though rounding leaves it a determinant', () => {
    const property = fc.property(triple(0.2, 1.3), triple(0.2, 1.3), (first, second) => {
      const m = mat4.multiply(build([1, 2, 3], first, [2, 3, 0]), build([0, 0, 0], second)).map(round);
      expect([explain(m).kind, codes(m)]).toEqual(['singular', ['singular']]);
    });
    fc.assert(property, { numRuns: 60 });
  });

  test('a view-projection is read in either order, and gives its eye and field of view', () => {
    const property = fc.property(triple(-3, 3), triple(0.2, 1.3), between(30, 90), (eye, angles, fov) => {
      const lens = new PerspectiveCamera(fov, 1.5, 0.5, 20).projectionMatrix;
      const m = lens.multiply(new Matrix4().fromArray(build(eye, angles)).invert()).elements.map(round);
      for (const numbers of [m, mat4.transpose(m)])
        expect(parseMatrix(numbers.join(' ')).matrix).toEqual(m.map((v) => v + 0));
      const { kind, eye: found, lenses } = explain(m);
      expect([kind, lenses[0].clipSpace, lenses[0].handedness]).toEqual(['projective', 'webgl', 'right']);
      expectClose(found, eye, 0.06);
      expectClose([lenses[0].fovY, lenses[0].aspect, lenses[0].near], [(fov * Math.PI) / 180, 1.5, 0.5], 0.03);
      expect(codes(mat4.transpose(m))).toContain('transposed');
    });
    fc.assert(property, { numRuns: 40 });
  });
});

test('the parts build the matrix again, in any unit, mirrored and sheared too', () => {
  const units = fc.constantFrom(1e-9, 1e-3, 1, 1e9);
  const property = fc.property(
    triple(-9, 9),
    triple(-3, 3),
    triple(0.1, 1),
    units,
    fc.boolean(),
    (translation, angles, shear, unit, mirrors) => {
      const scale = [mirrors ? -unit : unit, 2 * unit, 3 * unit];
      const m = mat4.compose({ translation, rotation: quat.fromEuler(angles, 'XYZ'), scale, shear });
      const found = explain(m);
      expect(found).toMatchObject({ kind: 'affine', mirrors, warnings: [] });
      expectClose(mat4.compose(found), m, 1e-12 * unit);
      expectClose(found.determinant / unit ** 3, mirrors ? -6 : 6);
    },
  );
  fc.assert(property);
});

test('short typed numbers are exact', () => {
  expect(explain(mat4.identity()).kind).toBe('identity');
  expect(explain(mat4.translation([1e-9, 0, 0])).kind).toBe('rigid');
  expect(explain(mat4.scaling([1, 1.01, 1]))).toMatchObject({ kind: 'affine', warnings: [] });
  expect(explain(mat4.scaling([0.01, 0.01, 0.01]))).toMatchObject({ kind: 'similarity', lenses: null });
  expect(explain(mat4.scaling([-1, 1, 1]))).toMatchObject({ kind: 'similarity', mirrors: true, warnings: [] });
  expect(explain([1, 0, 0, 0.01, 1, 0, 0, 0, 1]).kind).toBe('affine');
  expect(explain([100, 99, 0, 99, 98, 0, 0, 0, 1]).kind).toBe('affine');
  expect(explain([1, 2, 3, 4, 5, 6, 7, 8, 9]).kind).toBe('singular');
});

const clipOptions = ['webgl', 'opengl', 'webgpu', 'direct3d', 'metal', 'vulkan'].flatMap((clipSpace) =>
  [false, true].flatMap((reversedZ) => ['right', 'left'].map((handedness) => ({ clipSpace, reversedZ, handedness }))),
);
const sides = { left: -0.3, right: 0.5, bottom: -0.1, top: 0.2 };

test.each([
  { type: 'perspective', fovY: 1.1, aspect: 1.7, near: 0.1, far: 300 },
  { type: 'perspective', fovY: 0.4, aspect: 0.5, near: 2, far: Infinity },
  { type: 'offCenter', ...sides, near: 0.25, far: 40 },
  { type: 'orthographic', ...sides, near: 0.25, far: 40 },
])('a $type lens to $far is among those listed, and each of them builds it', (shape) => {
  const view = mat4.invert(build([3, -4, 5], [0.3, 0.6, 0.9]));
  for (const clip of clipOptions) {
    const options = { ...shape, ...clip };
    const m = cameras[shape.type](options);
    const isFlat = shape.type === 'orthographic';
    const { kind, lenses, warnings } = explain(m);
    expect([kind, warnings]).toEqual([isFlat ? 'affine' : 'perspective', []]);
    for (const lens of lenses) expectClose(cameras[lens.type](lens), m, 1e-10);
    for (const found of isFlat ? [lenses] : [lenses, explain(mat4.multiply(m, view)).lenses]) {
      expectClose(
        found.find(({ clipSpace }) => clipSpace === clip.clipSpace),
        options,
        1e-8,
      );
    }
    if (isFlat) continue;
    expectClose(parseMatrix(mat4.transpose(m).join(' ')).matrix, m, 0);
    expect(codes(mat4.transpose(m))).toEqual(['transposed']);
  }
});

test('an oblique lens or a stretched model still gives the eye', () => {
  const lens = cameras.perspective({ fovY: 1, aspect: 2, near: 1, far: 9 });
  const view = cameras.lookAt({ eye: [2, 6, 12], target: [0, 1, 0] });
  const stretched = explain(mat4.chain(mat4.scaling([1, 2, 3]), view, lens));
  expectClose(stretched, { kind: 'projective', eye: [2, 3, 4], lenses: null, warnings: [] });
  expectClose(explain(mat4.chain(view, cameras.oblique(lens, [0, 0.6, -0.8, -2]))).eye, [2, 6, 12]);
});

test('each usual fault has its warning', () => {
  const rigid = build([1, 2, 3], [0.3, 0.6, 0.9]);
  expect(codes(mat4.transpose(rigid))).toEqual(['transposed']);
  expect(codes(rigid.with(4, rigid[4] + 1e-4))).toEqual(['drifted']);
  expect(codes(rigid.with(4, rigid[4] + 2e-3).map(ROUNDINGS['4 decimals']))).toEqual(['drifted']);
  expect(codes(build([1, 2, 3], [0.3, 0.6, 0.9], [1.002, 1.002, 1.002]))).toEqual(['drifted']);
  expect(codes(rigid.with(15, 2))).toEqual(['last-cell']);
  expect(codes(rigid.with(15, 0))).toEqual(['singular', 'last-cell']);
  expect(codes(new Float32Array(16))).toContain('singular');
  expect(codes(rigid.with(0, Infinity))).toEqual(['infinite']);
  expect(explain(rigid.with(13, Number.NaN))).toMatchObject({
    kind: 'singular',
    determinant: null,
    warnings: [{ code: 'nan' }],
  });
  expect(
    codes(new PerspectiveCamera(50, 1.5, 0.1, 1000).projectionMatrix.elements.map(ROUNDINGS['4 decimals'])),
  ).toEqual(['few-digits']);
  expect(() => explain([1, 2, 3, 4])).toThrow(/has 4 numbers/);
});

test('a far plane that rounding has sent to infinity is never reported so without a warning', () => {
  const printed = (far, digits, clip) =>
    cameras
      .perspective({ fovY: 1.1, aspect: 1.5, near: 0.1, far, ...clip })
      .map((value) => Number(value.toFixed(digits)));
  // Half a unit in the third decimal of (far + near) / (far − near) is a far plane at 400.
  expect(explain(printed(1000, 3)).warnings).toMatchObject([
    { code: 'few-digits', message: expect.stringContaining('past about 400.') },
  ]);
  expect(codes(printed(Infinity, 6))).toEqual([]);
  expect(codes(printed(1000, 3, { clipSpace: 'webgpu', reversedZ: true }))).toEqual(['few-digits']);
});

test('a broken cell is named by its row and column', () => {
  expect(explain(mat4.translation([0, Number.NaN, 0])).warnings[0].message).toContain('(row, column) (2, 4)');
});

test('any sixteen numbers are explained in words, with no NaN and no lens that cannot be built', () => {
  const cell = fc.constantFrom(0, 0, 0, 1, -1, 0.5, 1e-30, -1e30, 3.25);
  const property = fc.property(fc.array(cell, { minLength: 16, maxLength: 16 }), fc.boolean(), (cells, isAffine) => {
    const m = cells.map((value, index) => (isAffine && index % 4 === 3 ? Number(index === 15) : value));
    const found = explain(m);
    expect(describeMatrix(found).join('\n')).not.toMatch(/NaN|undefined/);
    for (const lens of found.lenses ?? []) expect(cameras[lens.type](lens).every(Number.isFinite)).toBe(true);
  });
  fc.assert(property, { numRuns: 1000 });
});

test('the words give the move, the turn, the scale and the lens', () => {
  const words = describeMatrix(explain(build([5, 0, -1], [0, 0, Math.PI / 2], [2, 2, 2]))).join('\n');
  expect(words).toContain('moves by (5, 0, -1)');
  expect(words).toContain('turns 90° about the axis (0, 0, 1)');
  expect(words).toContain('Euler XYZ: x 0°, y 0°, z 90°');
  expect(words).toContain('(0, 0, 0.707107, 0.707107)');
  expect(words).toContain('Scale: 2 on every axis');
  const lens = describeMatrix(explain(new PerspectiveCamera(90, 1, 1, 3).projectionMatrix.elements)).join('\n');
  expect(lens).toMatch(/webgl, opengl.*\n.*90° vertical, 90° horizontal, aspect 1\n {2}near 1, far 3, right-handed/);
  expect(lens).toMatch(/webgpu, direct3d, metal.*\n.*\n {2}near 1.5, far 3/);
});
