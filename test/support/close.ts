import { expect } from 'vitest';

/** Whether numbers, or lists of them, agree. It builds no paths, which take most of the time on a long list. */
function isClose(actual, expected, tolerance) {
  if (typeof expected === 'number') {
    return typeof actual === 'number' && (actual === expected || Math.abs(actual - expected) <= tolerance);
  }
  const isList = Array.isArray(expected) || ArrayBuffer.isView(expected);
  if (!isList || typeof actual !== 'object' || actual?.length !== expected.length) return false;
  for (let index = 0; index < expected.length; index++) {
    if (!isClose(actual[index], expected[index], tolerance)) return false;
  }
  return true;
}

/** Asserts that two numbers, arrays or records of them have one shape and differ by at most `tolerance`. NaN fails. */
export function expectClose(actual, expected, tolerance = 1e-12, path = 'value') {
  if (isClose(actual, expected, tolerance)) return;
  if (typeof expected === 'number') {
    expect.fail(`${path} is ${actual}, not within ${tolerance} of ${expected}`);
  } else if (expected === null || typeof expected !== 'object' || actual === null || typeof actual !== 'object') {
    expect(actual, path).toBe(expected);
  } else {
    if (actual.length !== expected.length) expect.fail(`${path} has length ${actual.length}, not ${expected.length}`);
    for (const key of Object.keys(expected)) expectClose(actual[key], expected[key], tolerance, `${path}[${key}]`);
  }
}
