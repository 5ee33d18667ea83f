import { mat4 } from 'trihedron';
import { expect, test } from 'vitest';
import { readLink } from '../../playground/src/workbench/link.js';
import { productOf } from '../../playground/src/workbench/steps.js';

const product = (steps) => productOf(readLink(`steps=${steps}&v=1`).steps);

const quarterTurn = [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1];
const zerosOf = (matrix) => matrix.map((cell) => cell === 0);

test.each([
  ['move:2,0,0;turn:0,1,0,90;move:0,0,2', quarterTurn],
  ['move:2,0,0;turn:0,1,0,30;turn:0,1,0,60;move:0,0,2', quarterTurn],
  ['turn:0,1,0,36090', quarterTurn],
  ['move:0.1,0,0;move:0.2,0,0;move:-0.3,0,0', mat4.identity()],
])('%s leaves no roundoff where it means 0', (steps, expected) => {
  expect(zerosOf(product(steps))).toEqual(zerosOf(expected));
});

test('a small number that is meant stays', () => {
  expect(product('turn:0,0,1,45;scale:1e-20,1,1')[0] / 1e-20).toBeCloseTo(Math.SQRT1_2, 14);
  expect(product('move:1e-20,0,0')[12]).toBe(1e-20);
  expect(product('move:1,0,0;move:-0.999999999999,0,0')[12] / 1e-12).toBeCloseTo(1, 3);
});
