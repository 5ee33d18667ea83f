import { degrees, radians, vec2, vec3, vec4 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { between, heading, holds, scaled, unit } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';

describe.each([
  ['vec2', vec2, 2],
  ['vec3', vec3, 3],
  ['vec4', vec4, 4],
])('%s', (_, space, size) => {
  const a = [3, -4, 12, 84].slice(0, size);
  const b = [2, 8, -6, 7].slice(0, size);
  const zero = space.create();
  const each = (rule) => a.map((x, index) => rule(x, b[index]));

  test('arithmetic goes element by element', () => {
    expect(space.create(...a)).toEqual(a);
    expect(space.add(a, b)).toEqual(each((x, y) => x + y));
    expect(space.subtract(a, b)).toEqual(each((x, y) => x - y));
    expect(space.multiply(a, b)).toEqual(each((x, y) => x * y));
    expect(space.divide(a, b)).toEqual(each((x, y) => x / y));
    expect(space.addScalar(a, 2)).toEqual(each((x) => x + 2));
    expect(space.subtractScalar(a, 2)).toEqual(each((x) => x - 2));
    expect(space.multiplyScalar(a, 2)).toEqual(each((x) => x * 2));
    expect(space.divideScalar(a, 2)).toEqual(each((x) => x / 2));
    expect(space.addScaled(a, b, 3)).toEqual(each((x, y) => x + 3 * y));
    expect([space.negate(a), space.negate(zero)]).toEqual([each((x) => -x), zero]);
    expect([space.min(a, b), space.max(a, b)]).toEqual([each(Math.min), each(Math.max)]);
    expect(space.clamp(a, zero, space.addScalar(zero, 5))).toEqual([3, 0, 5, 5].slice(0, size));
    expect(space.dot(a, b)).toBe(each((x, y) => x * y).reduce((sum, x) => sum + x));
  });

  test('lengths and distances hold at any finite size, and so does normalize', () => {
    const length = [5, 13, 85][size - 2];
    expect([space.lengthSquared(a), space.distanceSquared(space.add(a, b), b)]).toEqual([length ** 2, length ** 2]);
    for (const factor of [2 ** -1074, 1e-300, 1e-160, 1e-100, 1, 1e150, 1e306]) {
      expectClose(space.length(scaled(a, factor)) / factor, length, 1e-13);
      expectClose(space.distance(zero, scaled(a, factor)) / factor, length, 1e-13);
      expectClose(space.normalize(scaled(a, factor)), scaled(a, 1 / length), 4e-16);
    }
    expectClose(space.length(space.normalize(zero.map(() => Number.MAX_VALUE))), 1, 4e-16);
  });

  test('normalize keeps zero, and gives an axis exactly', () => {
    expect(space.normalize(zero)).toEqual(zero);
    expect(space.normalize(space.create(0, -49))).toEqual(space.create(0, -1));
  });

  test('lerp meets both ends exactly, and goes on past them', () => {
    const far = scaled(a, 1e17);
    expect([space.lerp(far, b, 0), space.lerp(far, b, 1)]).toEqual([far, b]);
    expect(space.lerp(a, b, 0.25)).toEqual(each((x, y) => 0.75 * x + 0.25 * y));
    expect(space.lerp(a, b, 2)).toEqual(each((x, y) => 2 * y - x));
  });
});

describe.each([
  ['vec2', vec2],
  ['vec3', vec3],
])('%s', (_, space) => {
  const at = (angle, length = 1) => space.create(length * Math.cos(angle), length * Math.sin(angle));
  const zero = space.create();

  test('angles keep their digits near 0 and π, at any lengths', () => {
    for (const angle of [1e-20, 1e-9, 1, 2, Math.PI - 1e-9]) {
      holds(unit, unit, (first, second) => {
        expectClose(space.angleBetween(at(0, first), at(-angle, second)) / angle, 1, 1e-15);
        expectClose(space.signedAngle(at(0, first), at(-angle, second), [0, 0, first]) / angle, -1, 1e-15);
      });
    }
    expect(space.signedAngle(space.create(-1, 0), space.create(1, 0), [0, 0, 1])).toBe(Math.PI);
  });

  test('a zero vector makes no angle, and has no projection', () => {
    const v = space.create(-1, -2, -3);
    expect([space.angleBetween(zero, v), space.angleBetween(v, zero), space.signedAngle(zero, v, v)]).toEqual([
      0, 0, 0,
    ]);
    expectClose([space.projectOnto(v, zero), space.projectOnto(zero, v), space.reflect(v, zero)], [zero, zero, v], 0);
  });

  test('projectOnto and reflect take a second vector of any length or side', () => {
    holds(unit, (size) => {
      expectClose(space.projectOnto(space.create(3, 1), space.create(-size, -size)), space.create(2, 2));
      expectClose(space.reflect(space.create(3, 1), space.create(size, size)), space.create(-1, -3));
    });
  });

  test('refract obeys Snell’s law from either side, and gives null past the critical angle', () => {
    holds(between(-1.5, 1.5), between(0.5, 2), unit, (angle, ratio, size) => {
      const sine = ratio * Math.sin(angle);
      const expected = Math.abs(sine) > 1 ? null : at(Math.asin(sine), 3);
      for (const side of [size, -size]) expectClose(space.refract(at(angle, 3), at(0, side), ratio), expected, 1e-11);
    });
  });
});

test('cross is right-handed', () => {
  expect(vec3.cross([1, 2, 3], [4, 5, 7])).toEqual([-1, 5, -3]);
  expect(vec2.cross([1, 2], [4, 5])).toBe(-3);
  expect(vec2.perpendicular([1, 2])).toEqual([-2, 1]);
});

test('perpendicular is of unit length, for a vector of any size and for zero', () => {
  holds(heading, unit, (v, size) => {
    const across = vec3.perpendicular(scaled(v, size));
    expectClose([vec3.length(across), vec3.dot(across, v)], [1, 0], 1e-15);
  });
  expect(vec3.perpendicular([0, 0, 0])).toEqual([1, 0, 0]);
});

test('signedAngle ignores what lies along the axis', () => {
  expectClose(vec3.signedAngle([1, 0, 5], [0, 1, -7], [0, 0, -2]), -Math.PI / 2);
});

test('a point has a w of one, and a direction of zero', () => {
  expect([...vec4.fromPoint([1, 2, 3]), ...vec4.fromDirection([1, 2, 3])]).toEqual([1, 2, 3, 1, 1, 2, 3, 0]);
  expect(vec4.toPoint([1, -1, 0, 0])).toEqual([Infinity, -Infinity, NaN]);
});

test('right angles convert exactly', () => {
  expect([radians(90), radians(-180), degrees(Math.PI / 2)]).toEqual([Math.PI / 2, -Math.PI, 90]);
});
