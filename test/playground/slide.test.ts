import { cameras, radians } from 'trihedron';
import { expect, test } from 'vitest';
import { slideFrom } from '../../playground/src/stage/slide.js';

const size = { width: 600, height: 600 };
const from = [0.123456, 0.654321, -0.111111];

function slide(distance, manner) {
  const view = cameras.lookAt({ eye: [0.5, 0.4, 1].map((way, axis) => from[axis] + distance * way), target: from });
  const lens = cameras.perspective({ fovY: radians(32), aspect: 1, near: distance / 20 });
  return slideFrom(from, [0, 0, 0], { view, lens }, size, manner);
}
const signs = (to) => to.map((value, axis) => Math.sign(value - from[axis]));

test.each([0.1, 1, 10, 1e4])('a key changes one number, and leaves every digit of the others, from %d away', (far) => {
  expect(signs(slide(far, { snaps: true }).stepped(1, 0))).toEqual([1, 0, 0]);
  expect(signs(slide(far, { snaps: true }).stepped(0, 1))).toEqual([0, -1, 0]);
  expect(signs(slide(far, { snaps: true, normal: [0, 1, 0] }).stepped(0, -1))).toEqual([0, 0, -1]);
});

test('a drag rounds only what it moves', () => {
  const [x, y, z] = slide(10, { snaps: true, normal: [0, 0, 1] }).dragged(70, 90);
  for (const value of [x, y]) expect(String(value)).toMatch(/^-?\d(\.\d5?)?$/);
  expect(z).toBe(from[2]);
});

test('a drag that keeps to the axes forgives a wobble', () => {
  const manner = { snaps: true, keepsToAxes: true, normal: [0, 0, 1] };
  expect(signs(slide(10, manner).dragged(-150, 25))).toEqual([-1, 0, 0]);
  expect(signs(slide(10, manner).dragged(20, 200))).toEqual([0, -1, 0]);
});
