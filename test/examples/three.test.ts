import { expect, test } from 'vitest';
import { runExample } from '../support/example.js';

test('packed and interleaved attributes come out as three.js makes them', () => {
  const lines = runExample('three-attributes').map((line) => line.match(/^(\w+): 8481 vertices, at most (\S+)/));
  expect(lines.map(([, label]) => label)).toEqual(['Packed', 'Interleaved']);
  // A few steps of a float, at coordinates up to 8.
  for (const [, , gap] of lines) expect(Number(gap)).toBeLessThan(3e-6);
});

test('the instances that are drawn are those that three.js finds in view', () => {
  const [drawn, all, inView, drawnInView] = runExample('three-instances').join().match(/\d+/g).map(Number);
  expect([inView, drawnInView]).toEqual([drawn, drawn]);
  expect(drawn).toBeGreaterThan(1000);
  expect(drawn).toBeLessThan(all / 10);
});
