import fc from 'fast-check';
import { mat3, mat4, quat, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { between, heading, holds, rotation, scaled, unit } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { orders } from './samples.js';

const { PI } = Math;
const NO_TURN = [0, 0, 0, 1];
const expectSameTurn = (a, b, tolerance = 1e-14) => expectClose(a, quat.dot(a, b) < 0 ? scaled(b, -1) : b, tolerance);
const tiny = fc.constantFrom(0, 1e-16, 1e-15, 1e-14, 1e-13, 1e-10, 1e-8, 1e-7, 1e-4);
const hardAngle = fc.oneof(
  tiny,
  tiny.map((gap) => PI - gap),
  between(0, PI),
);

describe('an axis and an angle', () => {
  test('turn counter-clockwise by Rodrigues’ formula, with an axis of any length', () => {
    holds(heading, between(-7, 7), unit, heading, (heading, angle, size, v) => {
      const axis = scaled(heading, size);
      const along = vec3.projectOnto(v, heading);
      const turned = vec3.addScaled(along, vec3.subtract(v, along), Math.cos(angle));
      const expected = vec3.addScaled(turned, vec3.cross(vec3.normalize(heading), v), Math.sin(angle));
      expectClose(quat.rotate(quat.fromAxisAngle(axis, angle), v), expected, 1e-14);
      expectClose(mat3.transform(mat3.fromAxisAngle(axis, angle), v), expected, 1e-14);
      expectClose(mat4.transformPoint(mat4.fromAxisAngle(axis, angle), v), expected, 1e-14);
    });
  });

  test('come back for tiny turns and half turns, from q or −q, with an angle of 0 to π', () => {
    holds(heading, hardAngle, fc.constantFrom(1, -1), (axis, angle, sign) => {
      const q = scaled(quat.fromAxisAngle(axis, angle), sign);
      const expected = { axis: angle === 0 ? [1, 0, 0] : vec3.normalize(axis), angle };
      expectClose(quat.toAxisAngle(q), expected, 1e-15);
      expectClose(quat.toRotationVector(q), scaled(expected.axis, angle), 1e-15 * angle);
      expectClose(quat.angleBetween(NO_TURN, q), angle, 1e-15 * angle);
      expectSameTurn(quat.fromRotationVector(scaled(expected.axis, angle)), q);
    });
    expectClose(quat.toAxisAngle(quat.fromAxisAngle([0, 0, 1], 1.5 * PI)), { axis: [0, 0, -1], angle: PI / 2 });
  });

  test('give no turn for a zero axis, and no NaN for a w just above one', () => {
    expectClose([quat.fromAxisAngle([0, 0, 0], 1), quat.fromRotationVector([0, 0, 0])], [NO_TURN, NO_TURN], 0);
    expect(quat.toAxisAngle([0, 0, 0, 1 + 1e-7])).toEqual({ axis: [1, 0, 0], angle: 0 });
  });
});

test('fromMat3 keeps its digits at tiny turns and half turns, at any scale', () => {
  const axes = fc.oneof(heading, fc.constantFrom([1, 0, 0], [0, 1, 0], [0, 0, 1], [1, -1, 0], [-1, 1, 1]));
  holds(axes, hardAngle, unit, (axis, angle, size) => {
    const q = quat.fromAxisAngle(axis, angle);
    expectSameTurn(quat.fromMat3(mat3.multiplyScalar(mat3.fromQuat(q), size)), q, 1e-15);
  });
});

test('invert is the true inverse at any length, and zero has none', () => {
  holds(rotation, unit, (q, size) =>
    expectClose(quat.multiply(scaled(q, size), quat.invert(scaled(q, size))), NO_TURN),
  );
  expect(() => quat.invert([0, 0, 0, 0])).toThrow('quat.invert: q is zero');
  expect(quat.normalize([0, 0, 0, 0])).toEqual(NO_TURN);
});

test('i·j is k, q equals −q, and w goes first only by name', () => {
  expectClose(quat.multiply([1, 0, 0, 0], [0, 1, 0, 0]), [0, 0, 1, 0], 0);
  expect(quat.equals([0.6, 0, 0, 0.8], [-0.6, 0, 0, -0.8])).toBe(true);
  expect(quat.equals([0.6, 0, 0, 0.8], [-0.6, 0, 0, 0.8])).toBe(false);
  expect(quat.toWxyz([1, 2, 3, 4])).toEqual([4, 1, 2, 3]);
});

describe.each(orders)('the Euler order %s', (order) => {
  const [low, high] = order[0] === order[2] ? [0, PI] : [-PI / 2, PI / 2];
  const outer = between(-3.1, 3.1);
  const check = (...parts) => fc.assert(fc.property(...parts), { numRuns: 60 });

  test('turns about moving axes in upper case, and fixed ones in lower case', () => {
    check(outer, outer, outer, (...angles) => {
      const steps = angles.map((angle, index) => mat3[`rotation${order[index].toUpperCase()}`](angle));
      expectClose(mat3.fromQuat(quat.fromEuler(angles, order)), mat3.chain(...(order < 'a' ? steps.reverse() : steps)));
    });
  });

  test('gives back its angles, from q or −q', () => {
    check(outer, between(low + 0.01, high - 0.01), outer, (...angles) => {
      const q = quat.fromEuler(angles, order);
      expectClose([quat.toEuler(q, order), quat.toEuler(scaled(q, -1), order)], [angles, angles]);
    });
  });

  test('keeps the rotation at gimbal lock and beside it, where the third angle is 0', () => {
    for (const gap of [0, 1e-15, 1e-14, 1e-13, 1e-10, 1e-7, -1e-7, 1e-3]) {
      check(outer, fc.constantFrom(low + gap, high - gap), outer, (...angles) => {
        const q = quat.fromEuler(angles, order);
        const [first, second, third] = quat.toEuler(q, order);
        expectSameTurn(quat.fromEuler([first, second, third], order), q, 3e-14);
        expect(Math.abs(first) <= PI && second >= low && second <= high && Math.abs(third) <= PI).toBe(true);
        if (gap === 0) expect(third).toBe(0);
      });
    }
  });
});

test.each(['XXY', 'XYY', 'Xyz', 'XY', 'XYZX', 'abc', '', undefined])('the order %j is refused by name', (order) => {
  expect(() => quat.fromEuler([0, 0, 0], order)).toThrow(/^quat.fromEuler: order is/);
  expect(() => quat.toEuler(NO_TURN, order)).toThrow(RangeError);
});

describe('fromTo', () => {
  test('is the shortest turn, for lengths of any size, nearly parallel and nearly opposite', () => {
    holds(heading, hardAngle, unit, unit, (a, angle, first, second) => {
      const b = quat.rotate(quat.fromAxisAngle(vec3.perpendicular(a), angle), a);
      const q = quat.fromTo(scaled(a, first), scaled(b, second));
      expectClose([quat.rotate(q, a), quat.toAxisAngle(q).angle, quat.length(q)], [b, angle, 1], 1e-14);
    });
  });

  test('turns opposite vectors half way round, and zero vectors not at all', () => {
    for (const a of [...mat3.toRows(mat3.identity()), [1, 1, 1], [0.1, -0.2, 0.3]]) {
      const q = quat.fromTo(a, scaled(a, -3));
      expectClose([quat.rotate(q, a), q[3]], [scaled(a, -1), 0], 1e-15);
      expectClose([quat.fromTo(a, [0, 0, 0]), quat.fromTo([0, 0, 0], a)], [NO_TURN, NO_TURN], 0);
    }
  });
});

describe('aim', () => {
  test('points the front along the direction, and keeps the side level', () => {
    holds(heading, heading, unit, (direction, up, size) => {
      const q = quat.aim(scaled(direction, size), { up });
      expectClose([quat.rotate(q, [0, 0, 1]), vec3.dot(quat.rotate(q, [1, 0, 0]), up)], [vec3.normalize(direction), 0]);
      expect(vec3.dot(quat.rotate(q, [0, 1, 0]), up)).toBeGreaterThanOrEqual(0);
    });
  });

  test('picks a roll along up, for any front, and does not turn for a zero direction', () => {
    holds(heading, heading, fc.constantFrom(2, -2), (up, front, along) => {
      const direction = scaled(up, along);
      const q = quat.aim(direction, { up, front });
      expectClose([quat.rotate(q, vec3.normalize(front)), quat.length(q)], [vec3.normalize(direction), 1]);
    });
    expect(quat.aim([0, 0, 0])).toEqual(NO_TURN);
  });
});

describe('slerp', () => {
  const gap = fc.oneof(tiny, between(0, 3.14));
  const sign = fc.constantFrom(1, -1);

  test('takes the short way at a steady speed, however close the ends, and past them', () => {
    holds(rotation, heading, gap, fc.oneof(between(0, 1), between(-3, 4)), sign, (a, axis, angle, t, sign) => {
      const at = (share) => quat.multiply(quat.fromAxisAngle(axis, share * angle), a);
      expectClose(quat.slerp(a, scaled(at(1), sign), t), at(t), 1e-14);
    });
  });

  test('keeps every digit of a tiny turn, and can draw it out to a large one', () => {
    for (const angle of [1e-20, 1e-9, 1e-7, 1e-4]) {
      const b = quat.fromAxisAngle([0, 0, 1], angle);
      expectClose(quat.toAxisAngle(quat.slerp(NO_TURN, b, 0.25)).angle / angle, 0.25, 1e-15);
      expectClose(quat.slerp(NO_TURN, b, 2 / angle), quat.fromAxisAngle([0, 0, 1], 2), 1e-15);
    }
  });

  test('starts exactly at a, crosses a half turn, and bears ends that were 32-bit floats', () => {
    holds(rotation, rotation, between(0, 1), (a, b, t) => {
      expectClose(quat.slerp(a, b, 0), a, 0);
      expectClose(quat.slerp(a.map(Math.fround), a.map(Math.fround), t), a, 1e-6);
    });
    for (const t of [0.5, 1, 1.5])
      expectClose(quat.slerp(NO_TURN, [1, 0, 0, 0], t), quat.fromAxisAngle([1, 0, 0], t * PI));
  });

  test('is met by nlerp at the ends and the middle, the short way', () => {
    holds(rotation, rotation, fc.constantFrom(0, 0.5, 1), (a, b, t) =>
      expectClose(quat.nlerp(a, b, t), quat.slerp(a, b, t)),
    );
  });
});

test('rotateTowards turns by at most its angle, and then lands exactly', () => {
  holds(rotation, rotation, between(0, 4), (a, b, step) => {
    const q = quat.rotateTowards(a, b, step);
    const angle = quat.angleBetween(a, b);
    if (step >= angle) expect(q).toEqual(b);
    else expectClose([quat.angleBetween(a, q), quat.angleBetween(q, b)], [step, angle - step]);
  });
});

test('swingTwist finds a twist about the axis and a swing across it, and no twist where the axis is reversed', () => {
  holds(heading, between(-3, 3), between(-3, 3), unit, (axis, swingAngle, twistAngle, size) => {
    const swing = quat.fromAxisAngle(vec3.perpendicular(axis), swingAngle);
    const twist = quat.fromAxisAngle(axis, twistAngle);
    expectClose(quat.swingTwist(quat.multiply(swing, twist), scaled(axis, size)), { swing, twist });
    const flip = quat.fromAxisAngle(vec3.perpendicular(axis), PI);
    expectClose(quat.swingTwist(flip, axis), { swing: flip, twist: NO_TURN });
  });
});
