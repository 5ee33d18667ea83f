import fc from 'fast-check';
import { dualQuat, mat4, quat } from 'trihedron';
import { expect, test } from 'vitest';
import { between, holds, rotation, scaled, unit, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';

const motion = fc.tuple(rotation, vector()).map((parts) => dualQuat.fromRotationTranslation(...parts));
const turn = (angle) => dualQuat.fromMat4(mat4.about(mat4.rotationZ(angle), [5, 0, 0]));

test('a motion turns and then moves, as its matrix does, and fromMat4 drops scale', () => {
  expectClose(dualQuat.fromRotationTranslation(quat.identity(), [2, 4, 6]), [0, 0, 0, 1, 1, 2, 3, 0], 0);
  holds(rotation, vector(), vector(), (rotation, translation, point) => {
    const q = dualQuat.fromRotationTranslation(rotation, translation);
    const m = mat4.compose({ rotation, translation });
    expectClose([dualQuat.toMat4(q), dualQuat.transformPoint(q, point)], [m, mat4.transformPoint(m, point)]);
    expect(dualQuat.equals(dualQuat.fromMat4(mat4.scaleLocal(m, [2, 3, 4])), scaled(q, -1))).toBe(true);
  });
});

test('invert and normalize take any length', () => {
  holds(motion, unit, (q, size) => {
    expectClose(dualQuat.multiply(scaled(q, size), dualQuat.invert(scaled(q, size))), dualQuat.identity());
    expectClose(dualQuat.normalize(scaled(q, size)), q);
  });
  expect(() => dualQuat.invert([0, 0, 0, 0, 1, 2, 3, 4])).toThrow('dualQuat.invert: q has a real part of zero');
});

test('a blend goes the short way round the pivot, whatever the signs and the sum of the weights', () => {
  const middle = dualQuat.toMat4(turn(Math.PI));
  for (const sign of [1, -1]) {
    expectClose(dualQuat.toMat4(dualQuat.blend([turn(2.5), scaled(turn(-2.5), sign)], [3, 3])), middle);
    // A value of no weight has no say in which way is short.
    expectClose(dualQuat.toMat4(dualQuat.blend([turn(0), turn(2.5), scaled(turn(-2.5), sign)], [0, 1, 1])), middle);
  }
});

test('a blend is rigid, and follows a change of frame', () => {
  holds(motion, motion, motion, between(0, 1), (a, b, frame, t) => {
    const q = dualQuat.blend([a, b], [1 - t, t]);
    expectClose([quat.length(q), quat.dot(q, q.slice(4))], [1, 0]);
    const moved = dualQuat.blend([dualQuat.multiply(frame, a), dualQuat.multiply(frame, b)], [1 - t, t]);
    expectClose(moved, dualQuat.multiply(frame, q));
  });
});

test('no weight gives the identity, and a missing weight is refused', () => {
  expect([dualQuat.blend([], []), dualQuat.blend([turn(1)], [0])]).toEqual([dualQuat.identity(), dualQuat.identity()]);
  expect(() => dualQuat.blend([turn(1), turn(2)], [1])).toThrow('weights has 1 numbers, but there are 2 values');
});
