import { expect, test } from 'vitest';
import { formatSignificant, parseNumber } from '../../playground/src/ui/format.js';

test.each([
  [' −2 ', -2],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['.5f', 0.5],
  ['1e-3', 0.001],
  ['90°', 90],
  ['-1/4', -0.25],
])('%j is read as %d', (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

test.each(['', 'abc', '1,000', '1/0', '1/2/3', '1e999', '0x10', '1 2'])('%j is not taken for a number', (text) => {
  expect(parseNumber(text)).toBeNull();
});

test.each([
  [-0, '0'],
  [-0.34202, '−0.342'],
  [1234.56, '1235'],
  [1.23e-7, '1.2e−7'],
  [2e9, '2.0e9'],
])('%d is shown as %s', (value, text) => {
  expect(formatSignificant(value)).toBe(text);
});
