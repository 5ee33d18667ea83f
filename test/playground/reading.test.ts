import { cameras, conventions, mat4, radians } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { matrixCode, stepsCode } from '../../playground/src/workbench/code.js';
import { readLink } from '../../playground/src/workbench/link.js';
import { isMeantAsMatrix, readText } from '../../playground/src/workbench/reading.js';
import { productOf } from '../../playground/src/workbench/steps.js';
import { expectClose } from '../support/close.js';

const read = (text, layout = 'native', axes = 'gltf') => productOf(readText(text, layout, axes).steps);
const stepsOf = (text) => readLink(`steps=${text}&v=1`).steps;

const lens = cameras.perspective({ fovY: radians(50), aspect: 1.5, near: 0.5, far: 40 });
const lenses = {
  perspective: lens,
  oblique: cameras.oblique(lens, [0.3, 0.2, -1, -2]),
  orthographic: cameras.orthographic({ left: -4, right: 4, bottom: -3, top: 3, near: 0.3, far: 100 }),
};
const linear = productOf(stepsOf('scale:2,1,-0.5;turn:1,2,3,40;shear:0.5,0,0'));
const placed = mat4.translateWorld(linear, [7, -8, 9]);
const projective = {
  ...lenses,
  'view-projection': mat4.chain(cameras.lookAt({ eye: [1, 2, 5], target: [0, 1, 0] }), lens),
  // In Unity's axes this has the cells of a lens alone.
  'lens after a mirror': mat4.chain(mat4.scaling([-1, 1, 1]), lens),
  'transposed transform': mat4.transpose(placed),
};

describe('every copy pastes back as the same matrix, whatever the menus say', () => {
  function expectSame(matrix, options) {
    const tolerance = options.language.endsWith('lsl') ? 1e-7 : 1e-13;
    expectClose(read(matrixCode(matrix, options), 'ode', 'ros'), matrix, tolerance);
  }

  test.each(['trihedron', 'glsl', 'hlsl', 'css', 'numpy'])('%s, in every layout and other axes', (language) => {
    for (const layout of ['native', ...conventions.layouts()]) {
      for (const axes of language === 'css' ? conventions.names() : ['gltf', 'unreal']) {
        expectSame(/3x3|ode/.test(layout) ? linear : placed, { language, layout, axes });
      }
    }
  });

  test.each(Object.entries(projective))('a matrix of the kind %s', (_, matrix) => {
    for (const axes of conventions.names()) expectSame(matrix, { language: 'numpy', layout: 'native', axes });
  });

  test('the code of the steps gives back the steps', () => {
    const steps = stepsOf(
      'move:1e-7,2e21,-3;turn:1,1,0,30;scale:2,1,-1;shear:0.5,0.25,2;mirror:0,1,1,2;' +
        'matrix:1,0,0,0.1,0,2,0,0,0,0,3,0,4,5,6,1;turn:0,0,1,-80;move:0,1,0',
    );
    for (let count = 0; count <= steps.length; count++) {
      const code = stepsCode(steps.slice(0, count), { layout: 'row-major', axes: 'unity' });
      expect(readText(code, 'ode', 'ros').steps).toEqual(steps.slice(0, count));
    }
  });
});

test('code that only resembles the steps’ is not read as them', () => {
  const code = 'const m = mat4.multiply(mat4.translation([1, 2, 3]), mat4.scaling([2, 2, 2]));';
  expect(() => read(code)).toThrow();
});

test('code that an earlier release wrote is read by its comments', () => {
  const code = '# Axes and unit: Blender\n# Layout: row-major-3x4\nm = np.array([1, 0, 0, 1, 0, 1, 0, -3, 0, 0, 1, 2])';
  for (const text of [code, code.replaceAll(' ', '\u00a0'), code.replaceAll('\n', '\r')]) {
    expectClose(read(text), mat4.translation([1, 2, 3]));
  }
  expect(() => read(code.replace('Blender', 'Blunder'))).toThrow('names no known axes');
});

test.each(Object.entries(lenses))('a lens, %s, is the same in any axes', (_, matrix) => {
  expectClose(read(matrix.join(' '), 'column-major', 'blender'), matrix);
  const code = matrixCode(matrix, { language: 'numpy', layout: 'native', axes: 'unreal' });
  expectClose(read(code.replace(/#.*/g, ''), 'row-major'), matrix);
});

test('what the library notes of a text is told', () => {
  const { account } = readText('position: 1, 2, 3\nquaternion: x=0, y=0, z=0, w=1', 'native', 'gltf');
  expect(account).toContain('It was made from');
});

test('a view-projection sees a converted point where it saw the point', () => {
  const inBlender = projective['view-projection'];
  const converted = read(inBlender.join(' '), 'column-major', 'blender');
  expectClose(mat4.transformPoint(converted, [1, 3, -2]), mat4.transformPoint(inBlender, [1, 2, 3]));
});

test.each([
  ['nan', 'It holds NaN, at (row, column) (1, 1)'],
  ['-Infinity', 'It holds infinity'],
  ['1e31', 'past 1.0e30'],
])('a cell of %s is refused', (cell, reason) => {
  const text = `${cell} 0 0\n0 1 0\n0 0 1`;
  expect(() => read(text)).toThrow(reason);
  expect(isMeantAsMatrix(text)).toBe(true);
});

test.each(['7.25', '1,000', '0 0 0 1'])('%j is a part of a matrix, not a whole one', (text) => {
  expect(isMeantAsMatrix(text)).toBe(false);
});
