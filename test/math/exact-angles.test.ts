import { test } from 'vitest';
import { angleOf, cosine, sine } from '../../src/math/support/exact-angles.js';
import { expectClose } from '../support/close.js';

test("the sine, cosine and angle agree with the engine's, and keep the digits of a small angle", () => {
  for (let angle = -7; angle < 7; angle += 0.013) {
    const [y, x] = [Math.sin(angle), Math.cos(angle)];
    expectClose([sine(angle), cosine(angle), angleOf(3 * y, 3 * x)], [y, x, Math.atan2(y, x)], 2e-15);
  }
  expectClose([sine(1e-20), angleOf(1e-20, 1)], [1e-20, 1e-20], 0);
  expectClose([angleOf(0, 0), angleOf(0, -1), angleOf(-1, 0)], [0, Math.PI, -Math.PI / 2], 0);
});
