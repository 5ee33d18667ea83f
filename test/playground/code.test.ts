import { conventions, mat4, radians } from 'trihedron';
import { expect, test } from 'vitest';
import { matrixCode, stepsCode } from '../../playground/src/workbench/code.js';
import { readLink } from '../../playground/src/workbench/link.js';
import { productOf } from '../../playground/src/workbench/steps.js';
import { expectClose } from '../support/close.js';

const matrix = [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 0.5, 0, 7, 8, 9, 1];
const code = (language, options = {}, value = matrix) =>
  matrixCode(value, { language, layout: 'native', axes: 'gltf', ...options });
const run = (source, name = 'm') =>
  new Function('mat4', 'conventions', 'radians', `${source}\nreturn ${name};`)(mat4, conventions, radians);
const bare = (source) => source.replace(/\/\/.*|\/\*.*\*\/|#.*/g, '').replace(/\s+/g, '');

test.each([
  ['glsl', 'mat4m=mat4(0.0,2.0,0.0,0.0,-1.0,0.0,0.0,0.0,0.0,0.0,0.5,0.0,7.0,8.0,9.0,1.0);'],
  ['hlsl', 'float4x4m=float4x4(0.0,-1.0,0.0,7.0,2.0,0.0,0.0,8.0,0.0,0.0,0.5,9.0,0.0,0.0,0.0,1.0);'],
  ['css', 'transform:matrix3d(0,2,0,0,-1,0,0,0,0,0,0.5,0,7,8,9,1);'],
  ['numpy', 'm=np.array([[0,-1,0,7],[2,0,0,8],[0,0,0.5,9],[0,0,0,1]],dtype=float)'],
])('%s takes the cells in its own order', (language, expected) => {
  expect(bare(code(language))).toBe(expected);
});

test('Trihedron code runs, in every layout that holds the matrix', () => {
  for (const layout of ['native', 'row-major', 'column-major-3x4', 'scale-column']) {
    expectClose(run(code('trihedron', { layout })), matrix);
  }
  expect(() => code('trihedron', { layout: 'ode' })).toThrow('cannot hold a translation');
});

test('an engine’s axes and unit are applied', () => {
  const move = mat4.translation([1, 2, 3]);
  expectClose(run(code('trihedron', { axes: 'blender' }, move)).slice(12), [1, -3, 2, 1]);
  expectClose(run(code('trihedron', { axes: 'unreal-import' }, move)).slice(12), [100, 300, 200, 1]);
});

test('a quarter turn is written without its roundoff, and a tiny scale in full', () => {
  expect(code('numpy', {}, productOf(readLink('steps=turn:0,0,1,90&v=1').steps))).not.toContain('e-');
  expect(run(code('trihedron', {}, mat4.scaling([1e-20, 1, 1])))[0]).toBe(1e-20);
});

test('the code for any number of steps builds their product', () => {
  const { steps } = readLink(
    'steps=move:1,2,3;turn:1,1,0,30;off-move:5,5,5;scale:2,1,-1;shear:0.5,0.25,2;mirror:0,1,1,2;' +
      'matrix:1,0,0,0.1,0,2,0,0,0,0,3,0,4,5,6,1;turn:0,0,1,-80;move:0,1,0&v=1',
  );
  for (let count = 0; count <= steps.length; count++) {
    const some = steps.slice(0, count);
    expectClose(run(stepsCode(some, { layout: 'native', axes: 'gltf' })), productOf(some));
  }
  const converted = stepsCode(steps.slice(0, 1), { layout: 'row-major-3x4', axes: 'unity' });
  expectClose(run(converted, 'numbers'), [1, 0, 0, -1, 0, 1, 0, 2, 0, 0, 1, 3]);
});
