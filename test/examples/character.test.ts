import { expect, test } from 'vitest';
import { runExample } from '../support/example.js';

test('the character covers the ground at its speed with a sole on it, looks at the bird until that is behind, and throws', () => {
  const lines = runExample('character/main');
  // It throws at 2.5 s, lets go 0.4 s later, and ends in the frame after 0.8 s, which a float rounds up.
  expect(lines.filter((line) => line.includes('Throw'))).toEqual([
    '2.90 s: Throw gives release',
    '3.32 s: Throw gives end',
  ]);
  const seconds = lines.filter((line) => !line.includes('Throw')).map((line) => line.match(/[\d.]+/g).map(Number));
  const column = (index) => seconds.map((numbers) => numbers[index]);
  const [places, soles, misses] = [2, 3, 4].map(column);
  expect(column(1)).toEqual([0, 1.4, 1.4, 1.4, 4, 4, 4, 0]);
  expect([0, 2, 3, 5, 6].map((at) => (places[at] - (places[at - 1] ?? 0)).toFixed(1))).toEqual([
    '0.0',
    '1.4',
    '1.4',
    '4.0',
    '4.0',
  ]);
  // Only a run leaves the ground.
  expect([0, 1, 2, 3, 7].map((at) => soles[at])).toEqual([0, 0, 0, 0, 0]);
  expect(misses.map((degrees) => degrees > 0)).toEqual(places.map((place) => place > 9));
});
