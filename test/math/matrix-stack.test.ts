import { MatrixStack, mat4, quat } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

test('the last step given acts first, as in OpenGL', () => {
  const stack = new MatrixStack().translate([10, 0, 0]).rotate(quat.fromAxisAngle([0, 0, 1], Math.PI / 2));
  stack.scale([2, 2, 2]).multiply(mat4.translation([1, 0, 0]));
  expectClose(mat4.transformPoint(stack.top, [1, 0, 0]), [10, 4, 0]);
});

test('pop brings back exactly what push saved, at any depth, and again after the levels are reused', () => {
  const stack = new MatrixStack();
  for (const step of [mat4.rotationX(0.1), mat4.scaling([0, 1, 2])]) {
    const saved = Array.from({ length: 100 }, () => {
      const { top } = stack;
      expect(stack.push().top).toEqual(top);
      stack.multiply(step);
      return top;
    });
    expect(stack.depth).toBe(101);
    for (const top of saved.reverse()) expect(stack.pop().top).toEqual(top);
  }
});

test('a pop with no push throws, and keeps the matrix', () => {
  const stack = new MatrixStack().translate([1, 2, 3]);
  expect(() => stack.pop()).toThrow(RangeError);
  expect([stack.depth, stack.top]).toEqual([1, mat4.translation([1, 2, 3])]);
});

test('load replaces only the top, and the stack shares no array with its user', () => {
  const given = mat4.translation([1, 2, 3]);
  const stack = new MatrixStack().load(given).push().loadIdentity();
  given.fill(9);
  stack.top.fill(9);
  expect(stack.copyTop(given)).toBe(given);
  expect([given, stack.pop().top]).toEqual([mat4.identity(), mat4.translation([1, 2, 3])]);
});
