import { expect } from 'vitest';

/** Asserts that two numbers, arrays or records of them have one shape and differ by at most `tolerance`. NaN fails. */
export function expectClose(actual, expected, tolerance = 1e-12, path = 'value') {
  if (typeof expected === 'number') {
    if (typeof actual !== 'number' || (actual !== expected && !(Math.abs(actual - expected) <= tolerance))) {
      expect.fail(`${path} is ${actual}, not within ${tolerance} of ${expected}`);
    }
  } else if (expected === null || typeof expected !== 'object' || actual === null || typeof actual !== 'object') {
    expect(actual, path).toBe(expected);
  } else {
    if (actual.length !== expected.length) expect.fail(`${path} has length ${actual.length}, not ${expected.length}`);
    for (const key of Object.keys(expected)) expectClose(actual[key], expected[key], tolerance, `${path}[${key}]`);
  }
}
