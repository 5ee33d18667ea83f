import { affine3, cameras, conventions, isTrihedronError, MatrixStack, mat4, plane3, quat, vec3 } from 'trihedron';
import { parseMatrix } from 'trihedron/explain';
import { expect, test } from 'vitest';

const lens = { fovY: 1, aspect: 2, near: 0.1 };

// biome-ignore format: a fault a line
test.each([
  ['mat4.invert', 'singular', { argument: 'm' }, () => mat4.invert(mat4.scaling([1, 0, 1]))],
  ['affine3.fromMat4', 'not-affine', { argument: 'm' }, () => affine3.fromMat4(cameras.perspective(lens))],
  ['cameras.perspective', 'out-of-range', { argument: 'fovY', value: 60 }, () => cameras.perspective({ ...lens, fovY: 60 })],
  ['cameras.perspective', 'unknown-name', { argument: 'clipSpace', name: 'gl' }, () => cameras.perspective({ ...lens, clipSpace: 'gl' })],
  ['quat.fromEuler', 'unknown-name', { name: 'XXY' }, () => quat.fromEuler([0, 0, 0], 'XXY')],
  ['conventions.between', 'unknown-name', { argument: 'to', name: 'a: b', known: conventions.names() }, () => conventions.between('ros', 'a: b')],
  ['conventions.readMatrix', 'wrong-length', { length: 2, expected: 12 }, () => conventions.readMatrix([1, 2], 'ode')],
  ['vec3.load', 'out-of-range', { argument: 'offset', value: 1 }, () => vec3.load([1, 2, 3], 1)],
  ['plane3.fromPointNormal', 'out-of-range', { argument: 'normal' }, () => plane3.fromPointNormal([0, 0, 0], [0, 0, 0])],
  ['MatrixStack.pop', 'invalid-state', {}, () => new MatrixStack().pop()],
  ['parseMatrix', 'ambiguous', { line: 1, word: '1,234' }, () => parseMatrix('1 0 0 1,234\n0 1 0 0\n0 0 1 0')],
])('%s throws %s, with the parts of its message', (caller, code, details, call) => {
  let error = null;
  try {
    call();
  } catch (thrown) {
    error = thrown;
  }
  expect([error instanceof RangeError, isTrihedronError(error)]).toEqual([true, true]);
  expect(error).toMatchObject({ caller, code, details, message: `${caller}: ${error.reason}` });
});

test("another's error is not the library's, though it has a code", () => {
  expect([Object.assign(new Error('gone'), { code: 'ENOENT' }), null].map(isTrihedronError)).toEqual([false, false]);
});
