// What tutorials often teach, beside what is true.
import { affine3, cameras, mat3, mat4, triangle3, vec3 } from 'trihedron';
import { isClosed, volume } from 'trihedron/mesh';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

test('negating cells 12 to 14 undoes a translation only where there is no rotation or scale', () => {
  const offsetOf = (m) => vec3.load(mat4.invert(m), 12);
  const move = mat4.translation([2, 0, 0]);
  expectClose(offsetOf(move), [-2, 0, 0]);
  expectClose(offsetOf(mat4.multiply(move, mat4.rotationZ(Math.PI / 2))), [0, 2, 0]);
  expectClose(offsetOf(mat4.scaleLocal(move, [4, 4, 4])), [-0.5, 0, 0]);
});

test('a matrix with no zero row has no inverse unless its rows are independent', () => {
  expect(mat3.tryInvert([1, 2, 3, 4, 5, 6, 7, 8, 9])).toBeNull();
  expect(mat3.tryInvert([1, 2, 3, 4, 5, 6, 7, 8, 10])).not.toBeNull();
});

test('a normal needs the inverse transpose, and is no direction with w = 0', () => {
  const stretch = mat4.scaling([4, 3, 1]);
  const slope = mat4.transformDirection(stretch, [1, -1, 0]);
  expect(vec3.dot(mat4.transformDirection(stretch, [1, 1, 0]), slope)).toBe(7);
  expectClose(mat4.transformNormal(stretch, [1, 1, 0]), [0.6, 0.8, 0]);
});

test('an angle is found past 90°, where asin fails, and near 0°, where acos does', () => {
  expectClose(vec3.angleBetween([1, 0, 0], [-1, 1, 0]), 0.75 * Math.PI);
  expect(vec3.angleBetween([1, 0, 0], [1, 1e-10, 0])).toBe(1e-10);
});

test('a reflection takes the normal part away twice, and no more', () => {
  expect(vec3.reflect([3, -4, 0], [0, 1, 0])).toEqual([3, 4, 0]);
});

test('a triangle’s area is half the length of the cross product of two sides', () => {
  expect(triangle3.area([0, 0, 0], [2, 0, 0], [4, 3, 0])).toBe(3);
});

test('a volume is a sum of signed pieces, and needs a closed mesh', () => {
  const positions = new Float32Array([10, 10, 10, 11, 10, 10, 10, 12, 10, 10, 10, 13]);
  const indices = new Uint32Array([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
  expectClose([volume({ positions, indices }), volume({ positions, indices: indices.toReversed() })], [1, -1]);
  expect([isClosed({ positions, indices }), isClosed({ positions, indices: indices.slice(3) })]).toEqual([true, false]);
});

test('negative scales cannot be found again from their matrix', () => {
  expectClose(mat4.decompose(mat4.scaling([-2, -3, 4])), { scale: [2, 3, 4], rotation: [0, 0, 1, 0] });
  expectClose(mat4.decompose(mat4.scaling([2, -3, 4])).scale, [-2, 3, 4]);
});

test('the last row makes perspective, and only an affine matrix can drop it', () => {
  const lens = cameras.perspective({ fovY: Math.PI / 2, aspect: 1, near: 1 });
  expectClose([mat4.transformPoint(lens, [1, 0, -2])[0], mat4.transformPoint(lens, [1, 0, -4])[0]], [0.5, 0.25]);
  expect(() => affine3.fromMat4(lens)).toThrow(RangeError);
  expect(affine3.fromMat4(mat4.translation([1, 2, 3]))).toEqual([1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3]);
});
