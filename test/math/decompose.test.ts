import fc from 'fast-check';
import { affine2, affine3, cameras, mat3, mat4, quat, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { affine, between, holds, rotation, scaled, unit, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';

const stretch = between(0.2, 5);
const factor = fc.oneof(fc.constantFrom(0, 1, -1), between(-3, 3), unit, fc.constantFrom(1e-8, 1e-13, 1e-14, 1e-15));

/** Each column must come back to within rounding of its own size, and not of the largest column's. */
function expectSameColumns(actual, expected, height) {
  for (let start = 0; start < expected.length; start += height) {
    const column = expected.slice(start, start + height);
    expectClose(actual.slice(start, start + height), column, 4e-14 * Math.hypot(...column));
  }
}

function expectRoundTrip(m) {
  const parts = mat4.decompose(m);
  expectClose(quat.length(parts.rotation), 1, 1e-15);
  expect([parts.scale[0] < 0, parts.scale[1] < 0, parts.scale[2] < 0]).toEqual([mat4.mirrors(m), false, false]);
  expectSameColumns(mat4.compose(parts), m, 4);
}

test('compose is T·R·S·H, with every part optional', () => {
  holds(vector(), rotation, vector(), vector(), (translation, rotation, scale, shear) => {
    const parts = { shear, scale, rotation, translation };
    const steps = [mat4.shearing(shear), mat4.scaling(scale), mat4.fromQuat(rotation), mat4.translation(translation)];
    for (let mask = 0; mask < 16; mask++) {
      const isGiven = (_, index) => mask & (1 << index);
      const some = Object.fromEntries(Object.entries(parts).filter(isGiven));
      expectClose(mat4.compose(some), mat4.chain(...steps.filter(isGiven)));
    }
  });
});

test('decompose finds the parts, with a mirror on x, in any unit', () => {
  const scales = fc.tuple(stretch, stretch, stretch, fc.constantFrom(1, -1)).map(([x, y, z, sign]) => [sign * x, y, z]);
  holds(vector(), rotation, scales, vector(2), unit, (translation, rotation, scale, shear, size) => {
    const parts = mat4.decompose(mat4.compose({ translation, rotation, scale: scaled(scale, size), shear }));
    expectClose([parts.translation, scaled(parts.scale, 1 / size), parts.shear], [translation, scale, shear]);
    expectClose(quat.angleBetween(parts.rotation, rotation), 0);
  });
});

test('decompose finds no shear where there is none, beside a very thin axis', () => {
  holds(rotation, unit, unit, unit, (rotation, x, y, z) => {
    const { scale, shear } = mat4.decompose(mat4.compose({ rotation, scale: [x, y, z] }));
    expectClose(vec3.divide(scale, [x, y, z]), [1, 1, 1], 1e-14);
    expect(shear).toEqual([0, 0, 0]);
  });
});

test('compose undoes decompose for every 3 by 3 matrix of −1, 0 and 1', () => {
  for (let code = 0; code < 3 ** 9; code++) {
    const cells = Array.from({ length: 9 }, (_, index) => (Math.floor(code / 3 ** index) % 3) - 1);
    const m = affine3.toMat4([...cells, 1, 2, 3]);
    expectClose(mat4.compose(mat4.decompose(m)), m, 4e-15);
  }
});

test('compose undoes decompose for flat, nearly flat and mirrored matrices, scaled between two turns', () => {
  const turn = fc.oneof(
    rotation,
    fc.constant(quat.identity()),
    fc.constant(quat.fromAxisAngle([0, 1, 0], Math.PI / 2)),
  );
  const law = fc.property(turn, fc.tuple(factor, factor, factor), turn, (first, scale, second) => {
    expectRoundTrip(mat4.chain(mat4.fromQuat(first), mat4.scaling(scale), mat4.fromQuat(second)));
  });
  fc.assert(law, { numRuns: 3000 });
});

test('one zero scale keeps the rotation', () => {
  holds(rotation, fc.nat(2), (rotation, axis) => {
    const scale = [2, 3, 4].with(axis, 0);
    const parts = mat4.decompose(mat4.compose({ rotation, scale }));
    expectClose([parts.scale, quat.angleBetween(parts.rotation, rotation)], [scale, 0]);
  });
  expectClose(mat4.decompose(mat4.scaling([0, 0, 0])).rotation, [0, 0, 0, 1], 0);
});

test('a lens has no parts', () => {
  const lens = cameras.perspective({ fovY: 1, aspect: 1, near: 1 });
  expect(() => mat4.decompose(lens)).toThrow('mat4.decompose: m is not affine');
  expect(() => mat4.interpolate(mat4.identity(), lens, 0.5)).toThrow('mat4.interpolate: b is not affine');
  expect(() => affine3.fromMat4(lens)).toThrow('affine3.fromMat4: m is not affine');
});

test('interpolate meets its ends, and a turning shape keeps its size', () => {
  holds(affine, affine, (a, b) => expectClose([mat4.interpolate(a, b, 0), mat4.interpolate(a, b, 1)], [a, b]));
  expectClose(mat4.interpolate(mat4.rotationZ(0.2), mat4.rotationZ(3), 0.25), mat4.rotationZ(0.9));
});

test('orthonormalize drops scale and shear, keeps a mirror and the translation, and completes a flat matrix', () => {
  holds(rotation, vector(), vector(2), fc.constantFrom(-1, 1), (rotation, translation, shear, sign) => {
    const m = mat4.compose({ translation, rotation, scale: [2 * sign, 3, 4], shear });
    const expected = mat4.compose({ translation, rotation, scale: [sign, 1, 1] });
    expectClose(mat4.orthonormalize(m), expected);
    expectClose(mat3.orthonormalize(mat3.fromMat4(m)), mat3.fromMat4(expected));
    expect(mat4.isRigid(mat4.orthonormalize(mat4.scaleLocal(m, [0, 1, 0])), 1e-14)).toBe(true);
  });
});

test('affine2.compose is T·R·S·H, and decompose finds the parts with a mirror on x', () => {
  holds(between(-3, 3), between(-5, 5), stretch, between(-2, 2), (rotation, x, y, shear) => {
    const parts = { translation: [4, -3], rotation, scale: [x, y], shear };
    const steps = [
      [1, 0, shear, 1, 0, 0],
      affine2.scaling([x, y]),
      affine2.rotation(rotation),
      affine2.translation([4, -3]),
    ];
    expectClose(affine2.compose(parts), affine2.chain(...steps));
    expectClose(affine2.decompose(affine2.chain(...steps)), parts, 1e-10);
  });
  expectClose(affine2.compose({}), [1, 0, 0, 1, 0, 0], 0);
  expectClose(affine2.transformPoint(affine2.rotation(Math.PI / 2), [1, 0]), [0, 1]);
});

test('affine2.compose undoes decompose for flat, nearly flat and mirrored transforms', () => {
  const turn = fc.oneof(between(-4, 4), fc.constantFrom(0, Math.PI / 2)).map((angle) => affine2.rotation(angle));
  const law = fc.property(turn, fc.tuple(factor, factor), turn, (first, scale, second) => {
    const m = affine2.chain(first, affine2.scaling(scale), second);
    const parts = affine2.decompose(m);
    expect(parts.scale[1]).toBeGreaterThanOrEqual(0);
    expectSameColumns(affine2.compose(parts), m, 2);
  });
  fc.assert(law, { numRuns: 3000 });
});
