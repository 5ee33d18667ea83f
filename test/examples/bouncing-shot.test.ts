import { expect, test } from 'vitest';
import { runExample } from '../support/example.js';

test('the bouncing shot follows a straight line through mirror images of the room', () => {
  const fold = (value, width) => width - Math.abs((value % (2 * width)) - width);
  const at = (distance) =>
    [fold(1 + 0.8 * distance, 10), 1.5, fold(1 + 0.6 * distance, 6)].map((value) => value.toFixed(2)).join(', ');
  expect(runExample('bouncing-shot')).toEqual([
    `Bounces at ${at(5 / 0.6)} off a wall that faces 0.00, 0.00, -1.00`,
    `Bounces at ${at(9 / 0.8)} off a wall that faces -1.00, 0.00, 0.00`,
    `Bounces at ${at(11 / 0.6)} off a wall that faces 0.00, 0.00, 1.00`,
    `Bounces at ${at(19 / 0.8)} off a wall that faces 1.00, 0.00, 0.00`,
    `Stops at ${at(25)}`,
  ]);
});
